package dev.roomyx.room;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Receipt;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Sidecar;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.storage.Daemons;
import dev.roomyx.storage.FileStamp;
import dev.roomyx.storage.FileWatch;
import dev.roomyx.text.SafeText;
import dev.roomyx.writer.ProcessLease;
import java.util.List;

/**
 * A dispatcher's hold on a room. While it is open the dispatcher is the log's only writer, and every owner command is
 * put to it, also one that was queued earlier or written straight to the queue's file.
 */
public final class Attachment implements AutoCloseable {
    private static final long RETRY_NANOS = 1_000_000_000;

    private final RoomLog log;
    private final OwnerQueue queue;
    private final Dispatcher dispatcher;
    private final ProcessLease lease;
    private final FileWatch queueWatch;
    private volatile boolean closed;

    Attachment(RoomLog log, OwnerQueue queue, Dispatcher dispatcher, ProcessLease lease) {
        this.log = log;
        this.queue = queue;
        this.dispatcher = dispatcher;
        this.lease = lease;
        this.queueWatch = new FileWatch(List.of(Sidecar.COMMANDS.of(log.path())));
    }

    void start() {
        drain();
        Daemons.start("owner-queue", this::watchQueue);
    }

    private void watchQueue() {
        while (!closed) {
            List<FileStamp> mark = queueWatch.mark();
            try {
                drain();
            } catch (RoomyxException e) {
                // The command stays queued, and is tried again.
            }
            queueWatch.awaitChange(mark, System.nanoTime() + RETRY_NANOS);
        }
    }

    public RoomLog log() {
        return log;
    }

    /** Appends the drafts with consecutive seqs, or none of them. */
    public synchronized List<Receipt> append(List<Draft> drafts) {
        if (closed) {
            throw new RoomyxException("The dispatcher is no longer attached to " + log.path() + ".");
        }
        try (LogWriter writer = log.lock()) {
            return writer.append(drafts);
        }
    }

    /** Puts every queued command to the dispatcher now. A refusal is noted in the log, since its sender has left. */
    public synchronized void drain() {
        for (OwnerCommand command : closed ? List.<OwnerCommand>of() : queue.pending()) {
            Posted outcome = settle(command);
            if (outcome.status() == Posted.Status.REFUSED) {
                append(List.of(Draft.of(
                                Roster.DISPATCHER,
                                "The owner's command " + command.id() + " ("
                                        + SafeText.excerpt(command.order().body(), 80) + ") was refused: "
                                        + outcome.reason())
                        .kind(Kind.STATUS)));
            }
        }
    }

    /**
     * Takes the commands that are queued. If the log then still ends at {@code lastSeq}, appends {@code last} and closes, so that no
     * command can slip in between a dispatcher's last look and its last word. Returns whether it did.
     */
    public synchronized boolean closeIfStillAt(long lastSeq, List<Draft> last) {
        drain();
        try (LogSnapshot snapshot = log.snapshot()) {
            if (snapshot.lastSeq() != lastSeq) {
                return false;
            }
        }
        append(last);
        close();
        return true;
    }

    List<SeatStatus> seats() {
        return closed ? List.of() : dispatcher.seats();
    }

    synchronized Posted post(Order order) {
        drain();
        return closed ? queue.post(order) : settle(queue.enqueue(order));
    }

    private Posted settle(OwnerCommand command) {
        Dispatcher.Decision decision = decide(command);
        if (decision instanceof Dispatcher.Decision.Refuse refusal) {
            queue.ack(command.id());
            return new Posted(command.id(), Posted.Status.REFUSED, refusal.reason());
        }
        OwnerCommand accepted =
                new OwnerCommand(command.id(), ((Dispatcher.Decision.Accept) decision).order(), command.postedAt());
        long seq;
        try (LogWriter writer = log.lock()) {
            seq = accepted.recordIn(writer);
        }
        queue.ack(command.id());
        dispatcher.recorded(accepted, seq);
        return new Posted(command.id(), Posted.Status.ACCEPTED, null);
    }

    private Dispatcher.Decision decide(OwnerCommand command) {
        try (LogSnapshot snapshot = log.snapshot()) {
            if (snapshot.seqOfCommand(command.id()) != null) {
                return new Dispatcher.Decision.Accept(command.order());
            }
            try {
                Dispatcher.Decision decision = dispatcher.decide(command);
                if (decision instanceof Dispatcher.Decision.Accept accept) {
                    accept.order().check(snapshot);
                }
                return decision;
            } catch (RuntimeException e) {
                return new Dispatcher.Decision.Refuse(requireNonNullElse(e.getMessage(), e.toString()));
            }
        }
    }

    /** Gives the log up. Commands are queued again from then on. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            queueWatch.close();
            lease.close();
        }
    }
}

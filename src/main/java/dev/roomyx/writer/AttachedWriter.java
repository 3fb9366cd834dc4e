package dev.roomyx.writer;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Receipt;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.platform.files.FileStamp;
import dev.roomyx.platform.files.FileWatch;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes this process the only writer of a log, until it is closed. While it is open, every owner command is put to its
 * handler and recorded, also one that was queued earlier or that another process wrote to the queue's file. It needs no
 * server, and any number of threads may share it.
 */
public final class AttachedWriter implements AutoCloseable {
    private static final long RETRY_NANOS = 1_000_000_000;

    private final RoomLog log;
    private final OwnerQueue queue;
    private final OwnerCommandHandler handler;
    private final ProcessLease lease;
    private final FileWatch queueWatch;
    private volatile boolean closed;

    private AttachedWriter(RoomLog log, OwnerQueue queue, OwnerCommandHandler handler, ProcessLease lease) {
        this.log = log;
        this.queue = queue;
        this.handler = handler;
        this.lease = lease;
        this.queueWatch = new FileWatch(List.of(SidecarFile.COMMANDS.of(log.path())));
    }

    /**
     * Takes the log's lease, and handles the commands that are queued before it returns.
     *
     * @throws RoomyxException if another dispatcher has the log
     */
    public static AttachedWriter attach(RoomLog log, WriterGuard guard, Clock clock, OwnerCommandHandler handler) {
        AttachedWriter writer =
                new AttachedWriter(log, new OwnerQueue(log, clock), handler, guard.holdForThisProcess(log));
        try {
            writer.handleQueuedCommands();
        } catch (RuntimeException e) {
            writer.close();
            throw e;
        }
        DaemonThreads.start("owner-queue", writer::watchQueue);
        return writer;
    }

    /** Handles commands as they reach the queue's file. One that fails stays queued, and is tried again each second. */
    private void watchQueue() {
        String lastFailure = null;
        while (!closed) {
            List<FileStamp> mark = queueWatch.mark();
            try {
                handleQueuedCommands();
                lastFailure = null;
            } catch (RuntimeException e) {
                if (!e.toString().equals(lastFailure)) {
                    logFailure(e);
                }
                lastFailure = e.toString();
            }
            queueWatch.awaitChange(mark, System.nanoTime() + RETRY_NANOS);
        }
    }

    /** The logger is not kept in a field, because starting it would slow down every command that attaches. */
    private void logFailure(RuntimeException failure) {
        Logger logger = LoggerFactory.getLogger(AttachedWriter.class);
        if (failure instanceof RoomyxException) {
            logger.warn(
                    "Cannot handle the owner commands of {}, and will keep trying: {}",
                    log.path(),
                    failure.getMessage());
        } else {
            logger.error("Cannot handle the owner commands of {}, and will keep trying.", log.path(), failure);
        }
    }

    public RoomLog log() {
        return log;
    }

    /** Returns whether this writer still has the log. */
    public boolean isOpen() {
        return !closed;
    }

    /** Appends the drafts with consecutive seqs, or none of them. */
    public List<Receipt> append(List<Draft> drafts) {
        return append(snapshot -> drafts);
    }

    /**
     * Appends the drafts that {@code composer} makes from the log as it is under its lock. If the composer throws,
     * nothing is written.
     */
    public synchronized List<Receipt> append(Function<LogSnapshot, List<Draft>> composer) {
        if (closed) {
            throw new RoomyxException("The dispatcher is no longer attached to " + log.path() + ".");
        }
        try (LogWriter writer = log.lock();
                LogSnapshot snapshot = log.snapshot()) {
            return writer.append(composer.apply(snapshot));
        }
    }

    /** Puts every queued command to the handler now. A refusal is noted in the log, since its sender has left. */
    public synchronized void handleQueuedCommands() {
        if (closed) {
            return;
        }
        for (OwnerCommand command : queue.pending()) {
            Posted outcome = handle(command);
            if (outcome.status() == Posted.Status.REFUSED) {
                String note = "The owner's command " + command.id() + " ("
                        + SafeText.excerpt(command.order().body(), 80) + ") was refused: " + outcome.reason();
                append(List.of(Draft.of(Roster.DISPATCHER, note).kind(Kind.STATUS)));
            }
        }
    }

    /**
     * Handles the commands that are queued. If the log then still ends at {@code lastSeq}, appends what
     * {@code composer} makes and closes. This is one step, so a dispatcher cannot end a run without having seen every
     * accepted command.
     *
     * @return whether it closed
     */
    public synchronized boolean closeIfStillAt(long lastSeq, Function<LogSnapshot, List<Draft>> composer) {
        handleQueuedCommands();
        try (LogSnapshot snapshot = log.snapshot()) {
            if (snapshot.lastSeq() != lastSeq) {
                return false;
            }
        }
        append(composer);
        close();
        return true;
    }

    /** Handles a new command while its sender waits. Once this writer is closed, the command is only queued. */
    public synchronized Posted post(Order order) {
        handleQueuedCommands();
        return closed ? queue.post(order) : handle(queue.enqueue(order));
    }

    /** Asks the handler, records what it accepts, and takes the command out of the queue. */
    private Posted handle(OwnerCommand command) {
        OwnerCommand accepted = command;
        try (LogSnapshot snapshot = log.snapshot()) {
            boolean recordedBeforeACrash = snapshot.seqOfCommand(command.id()) != null;
            if (!recordedBeforeACrash) {
                try {
                    accepted = new OwnerCommand(command.id(), handler.accept(command), command.postedAt());
                    accepted.order().check(snapshot);
                } catch (RuntimeException refusal) {
                    return refuse(command, refusal);
                }
            }
        }
        long seq;
        try (LogWriter writer = log.lock()) {
            seq = accepted.recordIn(writer);
        }
        dequeue(command);
        handler.recorded(accepted, seq);
        return new Posted(command.id(), Posted.Status.ACCEPTED, null);
    }

    /** A failure to read the log is no reason to refuse a command, so it is thrown on and the command stays queued. */
    private Posted refuse(OwnerCommand command, RuntimeException refusal) {
        if (refusal.getCause() instanceof IOException) {
            throw refusal;
        }
        dequeue(command);
        return new Posted(
                command.id(), Posted.Status.REFUSED, requireNonNullElse(refusal.getMessage(), refusal.toString()));
    }

    /** A client may have acknowledged the command in the meantime, which is no error here. */
    private void dequeue(OwnerCommand command) {
        queue.removeIfPending(command.id());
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

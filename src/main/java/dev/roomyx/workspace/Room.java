package dev.roomyx.workspace;

import dev.roomyx.debate.answer.FollowUp;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.mcp.client.FallbackOwnerInbox;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.MessagePage;
import dev.roomyx.query.PageLimits;
import dev.roomyx.query.ParticipantView;
import dev.roomyx.query.RoomReader;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.query.WaitRequest;
import dev.roomyx.query.WaitResult;
import dev.roomyx.registry.RoomIds;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.writer.AttachedWriter;
import dev.roomyx.writer.OwnerCommandHandler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One room, as {@link RoomService} opens it. Every answer comes from the room's files as they are at that moment. An owner
 * command goes to the dispatcher wherever that is: in this process, behind another's server, or not running yet. Any number
 * of threads may share a room.
 */
public final class Room implements OwnerInbox {
    private static final Duration FOLLOW_SLICE = Duration.ofMillis(250);

    private record LocalDispatcher(AttachedWriter writer, Supplier<List<SeatStatus>> seats) {}

    private final Workspace workspace;
    private final RoomLog log;
    private final OwnerQueue queue;
    private final RoomReader reader;
    private final AtomicInteger waiters = new AtomicInteger();
    private volatile @Nullable LocalDispatcher dispatcher;
    private volatile boolean servedHere;
    private volatile boolean released;

    Room(Workspace workspace, RoomLog log) {
        this.workspace = workspace;
        this.log = log;
        this.queue = new OwnerQueue(log, workspace.clock());
        this.reader = new RoomReader(log, queue);
    }

    /** The services of the project that the room belongs to. */
    public Workspace workspace() {
        return workspace;
    }

    public RoomLog log() {
        return log;
    }

    /** Returns the id by which commands and tools name the room. */
    public String id() {
        return RoomIds.of(log.path(), workspace.convened());
    }

    /** The goal, the roster and the counts, and what a run and its seats are doing. */
    public RoomStatus status() {
        RoomStatus status = withInbox(inbox -> readerWith(inbox).status());
        return attachedDispatcher() == null ? status : status.withSeats(seats());
    }

    /** One page of the messages after {@code sinceSeq}. */
    public MessagePage transcript(long sinceSeq, PageLimits limits) {
        return reader.transcript(sinceSeq, limits);
    }

    /** What the others have said that a participant has not seen, or all after {@code sinceSeq} if that is given. */
    public ParticipantView delta(String participant, @Nullable Long sinceSeq, PageLimits limits) {
        return reader.delta(participant, sinceSeq, limits);
    }

    /** What one participant has said after {@code sinceSeq}. */
    public ParticipantView messagesOf(String participant, long sinceSeq, PageLimits limits) {
        return reader.detail(participant, sinceSeq, limits);
    }

    /** What the seats have replied so far to the {@code say} with this command id. */
    public FollowUp followUp(String commandId) {
        try (LogSnapshot snapshot = log.snapshot()) {
            return FollowUp.to(commandId, snapshot);
        }
    }

    /** What the seats have replied so far to the owner's last {@code say}, or {@code null} if the log has none. */
    public @Nullable FollowUp latestFollowUp() {
        try (LogSnapshot snapshot = log.snapshot()) {
            return FollowUp.toLatest(snapshot);
        }
    }

    public Verdict verdict() {
        return reader.verdict();
    }

    /** Returns as soon as there is what the request asks for, or when its time is up. */
    public WaitResult await(WaitRequest request) {
        waiters.incrementAndGet();
        try {
            return withInbox(inbox -> readerWith(inbox).await(request));
        } finally {
            waiters.decrementAndGet();
        }
    }

    /**
     * Tells {@code follower} of every message after {@code sinceSeq}, and of each change in the pending commands and the
     * seats, whichever process causes it. It blocks until {@code stopRequested} is true or the room is released.
     */
    public void follow(long sinceSeq, BooleanSupplier stopRequested, Consumer<RoomEvent> follower) {
        long since = sinceSeq;
        List<OwnerCommand> pending = List.of();
        List<SeatStatus> seats = List.of();
        waiters.incrementAndGet();
        try {
            while (!released && !stopRequested.getAsBoolean()) {
                WaitResult news = reader.await(WaitRequest.forMessages(since, FOLLOW_SLICE));
                since = news.page().nextSeq();
                if (!news.page().messages().isEmpty()) {
                    follower.accept(new RoomEvent.MessagesAppended(news.page().messages()));
                }
                if (!news.pendingCommands().equals(pending)) {
                    pending = news.pendingCommands();
                    follower.accept(new RoomEvent.CommandsChanged(pending));
                }
                List<SeatStatus> seatsNow = seats();
                if (!seatsNow.equals(seats)) {
                    seats = seatsNow;
                    follower.accept(new RoomEvent.SeatsChanged(seats));
                }
            }
        } finally {
            waiters.decrementAndGet();
        }
    }

    @Override
    public Posted post(Order order) {
        return withInbox(inbox -> inbox.post(OwnerWords.withoutKeys(order)));
    }

    @Override
    public List<OwnerCommand> pending() {
        return withInbox(OwnerInbox::pending);
    }

    @Override
    public void ack(String id) {
        withInbox(inbox -> {
            inbox.ack(id);
            return id;
        });
    }

    /**
     * Makes this process the room's one writer, until the result is closed.
     *
     * @param seats says what the dispatcher's agents are doing
     * @throws RoomyxException if another dispatcher has the room
     */
    public AttachedWriter attach(OwnerCommandHandler handler, Supplier<List<SeatStatus>> seats) {
        AttachedWriter writer = AttachedWriter.attach(log, workspace.guard(), workspace.clock(), handler);
        dispatcher = new LocalDispatcher(writer, seats);
        return writer;
    }

    /** Closes the writer that {@link #attach} gave, if it is still open. */
    public void detach() {
        LocalDispatcher attached = attachedDispatcher();
        if (attached != null) {
            attached.writer().close();
        }
    }

    /** Records that this process is the room's server, so that no other needs to be asked about its commands. */
    public void markAsServedHere() {
        servedHere = true;
    }

    private @Nullable LocalDispatcher attachedDispatcher() {
        LocalDispatcher last = dispatcher;
        return last != null && last.writer().isOpen() ? last : null;
    }

    private List<SeatStatus> seats() {
        LocalDispatcher attached = attachedDispatcher();
        return attached == null ? List.of() : attached.seats().get();
    }

    private <T> T withInbox(Function<OwnerInbox, T> work) {
        LocalDispatcher attached = attachedDispatcher();
        if (attached != null) {
            return work.apply(new AttachedOwnerInbox(queue, attached.writer()));
        }
        return servedHere ? work.apply(queue) : workspace.withInbox(log, work);
    }

    /** Only another process's server can hold commands that are not in the queue's file. */
    private RoomReader readerWith(OwnerInbox inbox) {
        return inbox instanceof FallbackOwnerInbox ? new RoomReader(reader, inbox) : reader;
    }

    /** Whether calls that wait on this room should return, because their server is stopping. */
    public boolean isReleased() {
        return released;
    }

    boolean isInUse() {
        return servedHere || waiters.get() > 0 || attachedDispatcher() != null;
    }

    void releaseWaiters() {
        released = true;
        reader.close();
    }
}

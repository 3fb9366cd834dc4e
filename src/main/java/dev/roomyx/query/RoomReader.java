package dev.roomyx.query;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.log.Speaker;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.platform.files.FileStamp;
import dev.roomyx.platform.files.FileWatch;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictTracker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers from a room's files, as they are at the moment of each call. Any number of threads may share it. */
public final class RoomReader implements RoomSource {
    private static final long REMOTE_INBOX_POLL_NANOS = 500_000_000;

    private final RoomLog log;
    private final OwnerInbox inbox;
    private final VerdictTracker verdicts;
    private final FileWatch watch;

    /** Creates a reader of a log, which asks the inbox for the pending owner commands. */
    public RoomReader(RoomLog log, OwnerInbox inbox) {
        this.log = log;
        this.inbox = inbox;
        this.verdicts = new VerdictTracker(log);
        this.watch = new FileWatch(List.of(log.path(), SidecarFile.COMMANDS.of(log.path())));
    }

    /**
     * Creates a reader that shares another's log, verdict and file watch, but has its own inbox. Closing either
     * releases the waiting calls of both.
     */
    public RoomReader(RoomReader shared, OwnerInbox inbox) {
        this.log = shared.log;
        this.inbox = inbox;
        this.verdicts = shared.verdicts;
        this.watch = shared.watch;
    }

    @Override
    public RoomStatus status() {
        RoomStatus status = statusOfTheLog();
        RunProgress progress = status.dispatcherAttached() ? new ProgressFile(log.path()).read() : null;
        return progress == null ? status : status.withProgress(progress);
    }

    private RoomStatus statusOfTheLog() {
        try (LogSnapshot snapshot = log.snapshot()) {
            return new RoomStatus(
                    snapshot.state(),
                    log.path().toString(),
                    log.hasDispatcher(),
                    new RoomStatus.Counts(
                            snapshot.lastSeq(),
                            snapshot.messageCount(),
                            inbox.pending().size()),
                    snapshot.damage());
        }
    }

    @Override
    public MessagePage transcript(long sinceSeq, PageLimits limits) {
        try (LogSnapshot snapshot = log.snapshot()) {
            return PageBuilder.paged(limits).fill(snapshot.after(sinceSeq), sinceSeq, message -> true);
        }
    }

    /**
     * Returns what the others have said after a seq.
     *
     * @param sinceSeq where to start, or {@code null} for what the participant had seen when they last spoke
     */
    public ParticipantView delta(String agentId, @Nullable Long sinceSeq, PageLimits limits) {
        try (LogSnapshot snapshot = log.snapshot()) {
            Roster roster = snapshot.state().roster();
            Person agent = roster.find(agentId);
            if (agent == null) {
                return new ParticipantView.Unknown(roster.describeUnknown(agentId));
            }
            Speaker speaker = snapshot.speaker(agent);
            long since = speaker == null ? 0 : speaker.highestSeq();
            String origin = "agent-last-message";
            if (sinceSeq != null) {
                since = sinceSeq;
                origin = "caller";
            } else if (speaker != null && speaker.seen() != null) {
                since = Math.min(since, speaker.seen());
                origin = "agent-seen";
            }
            MessagePage page = PageBuilder.unpaged(limits)
                    .reserveCharsFor(agent)
                    .fill(snapshot.after(since), since, message -> !isBy(agent, message, roster));
            return new ParticipantView.Delta(agent, page.coveringUpTo(snapshot.lastSeq()), since, origin);
        }
    }

    /** What one participant has said after {@code sinceSeq}. */
    public ParticipantView detail(String agentId, long sinceSeq, PageLimits limits) {
        try (LogSnapshot snapshot = log.snapshot()) {
            Roster roster = snapshot.state().roster();
            Person agent = roster.find(agentId);
            if (agent == null) {
                return new ParticipantView.Unknown(roster.describeUnknown(agentId));
            }
            Speaker speaker = snapshot.speaker(agent);
            if (speaker == null) {
                return new ParticipantView.Detail(agent, new MessagePage(List.of(), false, sinceSeq), 0);
            }
            MessagePage page = PageBuilder.unpaged(limits)
                    .reserveCharsFor(agent)
                    .fill(snapshot.after(sinceSeq, speaker), sinceSeq, message -> isBy(agent, message, roster));
            return new ParticipantView.Detail(agent, page, speaker.highestSeq());
        }
    }

    private static boolean isBy(Person person, Message message, Roster roster) {
        return roster.idOf(message.from()).equals(person.id());
    }

    @Override
    public WaitResult await(WaitRequest request) {
        long deadline = System.nanoTime() + request.timeout().toNanos();
        long since = request.sinceSeq();
        while (true) {
            List<FileStamp> mark = watch.mark();
            List<OwnerCommand> pending = inbox.pending();
            MessagePage page = messagesFor(request, since, pending);
            boolean found = page.hasMore() || !page.messages().isEmpty() || (request.commands() && !pending.isEmpty());
            if (found || watch.isClosed() || deadline - System.nanoTime() <= 0) {
                return new WaitResult(page, pending, !found);
            }
            since = page.nextSeq();
            long left = deadline - System.nanoTime();
            if (!(inbox instanceof OwnerQueue)) {
                // A server's pending commands can change while no file does.
                left = Math.min(left, REMOTE_INBOX_POLL_NANOS);
            }
            watch.awaitChange(mark, System.nanoTime() + left);
        }
    }

    private MessagePage messagesFor(WaitRequest request, long since, List<OwnerCommand> pending) {
        try (LogSnapshot snapshot = log.snapshot()) {
            Roster roster = snapshot.state().roster();
            Person agent = request.agentId() == null ? null : roster.require(request.agentId());
            return PageBuilder.paged(request.limits())
                    .reserveCharsFor(pending)
                    .fill(snapshot.after(since), since, message -> agent == null || !isBy(agent, message, roster))
                    .coveringUpTo(Math.max(since, snapshot.lastSeq()));
        }
    }

    @Override
    public Verdict verdict() {
        return verdicts.verdict();
    }

    /** Releases the calls that wait, now and later. The other methods go on working. */
    @Override
    public void close() {

        watch.close();
    }
}

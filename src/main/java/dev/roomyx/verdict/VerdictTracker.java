package dev.roomyx.verdict;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.MessageCursor;
import dev.roomyx.log.RoomLog;
import org.jspecify.annotations.Nullable;

/** Keeps the verdict on one log current. It reads each message once, unless the log is rewritten. */
public final class VerdictTracker {
    private record Progress(VerdictCalculator calculator, LogSnapshot.Position position, Verdict verdict) {}

    private final RoomLog log;
    private @Nullable Progress progress;

    public VerdictTracker(RoomLog log) {
        this.log = log;
    }

    public synchronized Verdict verdict() {
        try (LogSnapshot snapshot = log.snapshot()) {
            Progress before = progress;
            if (before != null && before.position().equals(snapshot.end())) {
                return before.verdict();
            }
            MessageCursor unread = before == null ? null : snapshot.after(before.position());
            VerdictCalculator calculator = before != null && unread != null
                    ? before.calculator()
                    : new VerdictCalculator(snapshot.firstState());
            // A read that fails half-way must not leave a tally that is ahead of its position.
            progress = null;
            (unread != null ? unread : snapshot.after(0)).forEach(calculator::add);
            progress = new Progress(calculator, snapshot.end(), calculator.verdict());
            return progress.verdict();
        }
    }
}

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

    /** Returns the verdict on the log as it is at this moment. Any thread may call this. */
    public synchronized Verdict verdict() {
        try (LogSnapshot snapshot = log.snapshot()) {
            Progress before = progress;
            if (before != null && before.position().equals(snapshot.end())) {
                return before.verdict();
            }
            MessageCursor unread = before == null ? null : snapshot.after(before.position());
            if (before != null && unread != null) {
                return advance(before.calculator(), unread, snapshot.end());
            }
            return advance(new VerdictCalculator(snapshot.firstState()), snapshot.after(0), snapshot.end());
        }
    }

    private Verdict advance(VerdictCalculator calculator, MessageCursor messages, LogSnapshot.Position end) {
        // A read that fails half-way must not leave a calculator that is ahead of its position.
        progress = null;
        messages.forEach(calculator::add);
        Verdict verdict = calculator.verdict();
        progress = new Progress(calculator, end, verdict);
        return verdict;
    }
}

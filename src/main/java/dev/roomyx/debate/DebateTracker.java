package dev.roomyx.debate;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.MessageCursor;
import dev.roomyx.log.RoomLog;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The debate of a log, kept current for threads that share it. */
final class DebateTracker {
    private final RoomLog log;
    private DebateState debate;
    private LogSnapshot.@Nullable Position position;

    DebateTracker(RoomLog log) {
        this.log = log;
        this.debate = new DebateState(log.state());
    }

    /** Runs {@code reader} on the log as it is now. It must keep neither argument. */
    synchronized <T> T read(BiFunction<DebateState, LogSnapshot, T> reader) {
        try (LogSnapshot snapshot = log.snapshot()) {
            MessageCursor news = position == null ? null : snapshot.after(position);
            if (news == null) {
                debate = new DebateState(snapshot.firstState());
                news = snapshot.after(0);
            }
            news.forEach(debate::add);
            position = snapshot.end();
            return reader.apply(debate, snapshot);
        }
    }
}

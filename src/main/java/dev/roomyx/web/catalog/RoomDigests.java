package dev.roomyx.web.catalog;

import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.MessageCursor;
import dev.roomyx.log.RoomLog;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Keeps the digests of the rooms that were looked at last, so that each of their messages is read only once. */
@Service
public final class RoomDigests {
    private static final int ROOMS_KEPT = 64;

    /** Reading this many messages takes no longer than the rest of a page does. */
    private static final long QUICKLY_READ = 2_000;

    private static final class Entry {
        private @Nullable RoomFold fold;
        private LogSnapshot.@Nullable Position position;
        private @Nullable RoomDigest digest;
        private volatile long messagesRead;

        synchronized RoomDigest catchUp(RoomLog file) {
            try (LogSnapshot log = file.snapshot()) {
                if (digest != null && log.end().equals(position)) {
                    return digest;
                }
                MessageCursor unread = position == null ? null : log.after(position);
                if (fold == null || unread == null) {
                    fold = new RoomFold(log.firstState());
                    unread = log.after(0);
                }
                // A read that fails half-way must not leave a fold that is ahead of its position.
                position = null;
                for (Message message : unread) {
                    fold.add(message, log.state().roster());
                }
                digest = fold.digest(file, log);
                position = log.end();
                messagesRead = log.messageCount();
                return digest;
            }
        }

        synchronized List<Long> threadOf(RoomLog file, long seq) {
            catchUp(file);
            return Objects.requireNonNull(fold).threadOf(seq);
        }
    }

    private final Map<Path, Entry> leastRecentlyUsedFirst = new LinkedHashMap<>(16, 0.75f, true);

    /** The digest of the log as it is at this moment. */
    public RoomDigest of(RoomLog log) {
        return entryOf(log).catchUp(log);
    }

    /** Whether {@link #of} would return at once. If not, a page should show its messages first. */
    public boolean isReady(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            return snapshot.messageCount() - entryOf(log).messagesRead <= QUICKLY_READ;
        }
    }

    /** The seqs of a candidate's pitches and of all that was said of them, oldest first. It is empty for any other message. */
    public List<Long> threadOf(RoomLog log, long seq) {
        return entryOf(log).threadOf(log, seq);
    }

    private synchronized Entry entryOf(RoomLog log) {
        Entry entry = leastRecentlyUsedFirst.computeIfAbsent(log.path(), path -> new Entry());
        if (leastRecentlyUsedFirst.size() > ROOMS_KEPT) {
            leastRecentlyUsedFirst.remove(
                    leastRecentlyUsedFirst.keySet().iterator().next());
        }
        return entry;
    }
}

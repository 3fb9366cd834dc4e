package dev.roomyx.debate;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.MessageCursor;
import java.nio.file.Path;
import java.util.Iterator;

/**
 * Follows a log as it grows, and notices when it is replaced by another. Seqs mean nothing across two logs, so a reply to
 * the old one must never be appended to the new one. Only the runner's thread uses it.
 */
final class DebateTracker {
    private final Path path;
    private final DebateState debate;
    private final String firstLine;
    private LogSnapshot.Position position;
    private long messageCount;
    private long checksum;

    DebateTracker(Path path, LogSnapshot log, DebateFormat format) {
        this.path = path;
        this.debate = new DebateState(log.firstState(), format.newTrackers());
        this.firstLine = Json.compact(log.firstState());
        log.after(0).forEach(this::add);
        this.position = log.end();
    }

    /**
     * Folds in what is new in the log, and returns the result.
     *
     * @throws RoomyxException if the log no longer begins with what has been read of it
     */
    DebateState catchUp(LogSnapshot log) {
        MessageCursor news = log.after(position);
        Iterator<Message> messages = news != null ? news.iterator() : skipKnownMessages(log);
        messages.forEachRemaining(this::add);
        position = log.end();
        return debate;
    }

    /** The file was written anew, which an editor also does when it changes nothing. */
    private Iterator<Message> skipKnownMessages(LogSnapshot log) {
        Iterator<Message> messages = log.after(0).iterator();
        long count = 0;
        long sum = 0;
        while (count < messageCount && messages.hasNext()) {
            sum = extend(sum, messages.next());
            count++;
        }
        if (count != messageCount
                || sum != checksum
                || !Json.compact(log.firstState()).equals(firstLine)) {
            throw new RoomyxException(path + " was replaced or rewritten during the run, so the run has stopped and"
                    + " appended nothing more. Run it again to continue the log as it is now.");
        }
        return messages;
    }

    private void add(Message message) {
        debate.add(message);
        checksum = extend(checksum, message);
        messageCount++;
    }

    private static long extend(long checksum, Message message) {
        return 31 * checksum + message.hashCode();
    }
}

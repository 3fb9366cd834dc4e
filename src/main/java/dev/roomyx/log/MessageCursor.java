package dev.roomyx.log;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Reads messages from a {@link LogSnapshot} one at a time, and skips damaged lines. It goes through them only once,
 * works only while the snapshot is open, and is not safe for use by several threads.
 */
public final class MessageCursor implements Iterable<Message> {

    private final Path log;
    private final LineScanner line;
    private final long afterSeq;

    MessageCursor(Path log, LineScanner line, long afterSeq) {
        this.log = log;
        this.line = line;
        this.afterSeq = afterSeq;
    }

    /**
     * Returns the next message, or {@code null} at the end.
     *
     * @throws RoomyxException if the log cannot be read
     */
    public @Nullable Message read() {
        while (skipLine()) {
            Message message = line.messageOrNull();
            if (message != null && message.seq() > afterSeq) {
                return message;
            }
        }
        return null;
    }

    /** Returns the size in the file of the message that was read last. */
    public long bytes() {
        return line.end() - line.start();
    }

    long offset() {
        return line.end();
    }

    boolean skipLine() {
        try {
            return line.next();
        } catch (IOException e) {
            throw RoomyxException.cannot("read", log, e);
        }
    }

    /** Returns an iterator over the messages that have not been read yet. It advances this cursor. */
    @Override
    public Iterator<Message> iterator() {
        return new Iterator<>() {
            private @Nullable Message next;

            @Override
            public boolean hasNext() {
                if (next == null) {
                    next = read();
                }
                return next != null;
            }

            @Override
            public Message next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Message message = requireNonNull(next);
                next = null;
                return message;
            }
        };
    }
}

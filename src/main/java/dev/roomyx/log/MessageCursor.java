package dev.roomyx.log;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Reads messages one at a time, once, while its {@link LogSnapshot} is open. It steps over damaged lines. */
public final class MessageCursor implements Iterable<Message> {

    private final Path log;
    private final LineScanner line;
    private final long afterSeq;

    MessageCursor(Path log, LineScanner line, long afterSeq) {
        this.log = log;
        this.line = line;
        this.afterSeq = afterSeq;
    }

    /** The next message, or {@code null} at the end. */
    public @Nullable Message read() {
        while (skipLine()) {
            Message message = line.messageOrNull();
            if (message != null && message.seq() > afterSeq) {
                return message;
            }
        }
        return null;
    }

    /** The size in the file of the message that was read last. */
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

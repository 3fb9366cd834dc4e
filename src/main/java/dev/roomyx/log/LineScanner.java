package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Walks the lines in a range of a log. It holds one line at a time, and nothing of a line that is past the limit. */
final class LineScanner {

    private static final int MAX_LINE_BYTES = 32 << 20;
    private static final int FIRST_READ_BYTES = 2 << 10;
    private static final int MAX_READ_BYTES = 64 << 10;

    private final FileChannel channel;
    private final long limit;

    private byte[] buffer = new byte[FIRST_READ_BYTES];
    private long bufferOffset;
    private int filled;
    private int lineStart;
    private int lineEnd;
    private long start;
    private boolean terminated;

    LineScanner(FileChannel channel, long from, long limit) {
        this.channel = channel;
        this.bufferOffset = from;
        this.limit = limit;
    }

    /** Moves to the next line; false at the end of the range. */
    boolean next() throws IOException {
        lineStart = lineEnd;
        start = bufferOffset + lineStart;
        while (true) {
            lineEnd = indexOfLineFeed(buffer, lineEnd, filled);
            terminated = lineEnd < filled;
            if (terminated) {
                lineEnd++;
                return true;
            }
            if (!readMore()) {
                return end() > start;
            }
        }
    }

    private static int indexOfLineFeed(byte[] bytes, int from, int to) {
        int i = from;
        while (i < to && bytes[i] != '\n') {
            i++;
        }
        return i;
    }

    private boolean readMore() throws IOException {
        long remaining = limit - (bufferOffset + filled);
        if (remaining <= 0) {
            return false;
        }
        makeRoom();
        int wanted = (int) Math.min(remaining, Math.min(MAX_READ_BYTES, buffer.length - filled));
        int read = channel.read(ByteBuffer.wrap(buffer, filled, wanted), bufferOffset + filled);
        filled += Math.max(0, read);
        return read > 0;
    }

    /**
     * Frees space in a full buffer: drops the lines already passed, or all of an overlong line, and grows if need be.
     */
    private void makeRoom() {
        if (filled < buffer.length) {
            return;
        }
        int dropped = isTooLong() ? filled : lineStart;
        int kept = filled - dropped;
        boolean grow = buffer.length < MAX_READ_BYTES || kept > buffer.length / 2;
        byte[] next = grow ? new byte[Math.min(2 * buffer.length, MAX_LINE_BYTES + MAX_READ_BYTES)] : buffer;
        System.arraycopy(buffer, dropped, next, 0, kept);
        buffer = next;
        bufferOffset += dropped;
        filled = kept;
        lineStart = 0;
        lineEnd = kept;
    }

    /** Returns the offset of the line in the file. */
    long start() {
        return start;
    }

    /** The offset after the line and its line feed. */
    long end() {
        return bufferOffset + lineEnd;
    }

    /** Whether the line ends in a line feed, which only the last may lack. */
    boolean isTerminated() {
        return terminated;
    }

    private boolean isTooLong() {
        return end() - start > MAX_LINE_BYTES;
    }

    /** Returns whether the line holds only white space and byte order marks. */
    boolean isBlank() {
        for (int i = lineStart; i < lineEnd; i++) {
            if (isByteOrderMarkAt(i)) {
                i += 2;
            } else if (!Character.isWhitespace(buffer[i])) {
                return false;
            }
        }
        return !isTooLong();
    }

    private boolean isByteOrderMarkAt(int i) {
        return i + 2 < lineEnd
                && buffer[i] == (byte) 0xEF
                && buffer[i + 1] == (byte) 0xBB
                && buffer[i + 2] == (byte) 0xBF;
    }

    /** The line as it is in the file, until the next call of {@link #next}. */
    ByteBuffer bytes() {
        if (isTooLong()) {
            throw new InvalidJsonException("it is longer than the limit of 32 MiB");
        }
        return ByteBuffer.wrap(buffer, lineStart, lineEnd - lineStart);
    }

    /**
     * Parses the line as a log's first line.
     *
     * @throws InvalidJsonException if it is no state line
     */
    RoomState state() {
        return RoomState.fromJson(objectOfType("state"));
    }

    /**
     * Parses the line as a message.
     *
     * @throws InvalidJsonException if it is none
     */
    Message message() {
        return Message.fromJson(objectOfType("message"));
    }

    /** The message on this line, or {@code null} if it is blank or damaged. */
    @Nullable
    Message messageOrNull() {
        try {
            return isBlank() ? null : message();
        } catch (InvalidJsonException e) {
            return null;
        }
    }

    private JsonObject objectOfType(String type) {
        JsonObject json = Json.parseObject(bytes());
        if (!json.string("type").equals(type)) {
            throw new InvalidJsonException("its \"type\" is not \"" + type + "\"");
        }
        return json;
    }

    /** Whether the failure to read this line means that a write was cut short, or is still under way. */
    boolean isTorn(InvalidJsonException failure) {
        return !terminated && failure.isUnparsable();
    }
}

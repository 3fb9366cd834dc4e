package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.platform.files.FileStamp;
import dev.roomyx.platform.process.Sleeper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32;

/**
 * Brings a {@link LogIndex} up to date with its log, reading only the bytes past it when the log has merely grown.
 *
 * <p>A log counts as rewritten when it is another file, is shorter, was modified without growing, or differs in the
 * first or last 4 KiB that were indexed. That misses only an edit in place, in the middle, that keeps the length and is
 * followed by an append before anyone reads. Deleting the cache mends that.
 */
final class LogIndexer {

    private static final int FINGERPRINT_BYTES = 4 << 10;

    private final Path log;
    private final FileChannel channel;
    private final FileStamp stamp;

    LogIndexer(Path log, FileChannel channel, FileStamp stamp) {
        this.log = log;
        this.channel = channel;
        this.stamp = stamp;
    }

    /** Returns whether the log still begins with the bytes that the index was built from. */
    boolean stillMatches(LogIndex index) throws IOException {
        if (stamp.identity() != index.stamp.identity()
                || stamp.size() < index.length
                || wasModifiedWithoutGrowing(index)) {
            return false;
        }
        boolean lastLineGrew = !index.endsInLineFeed
                && stamp.size() > index.length
                && read(index.length, 1).get(0) != '\n';
        return !lastLineGrew && fingerprint(index.length) == index.fingerprint;
    }

    private boolean wasModifiedWithoutGrowing(LogIndex index) throws IOException {
        if (stamp.size() != index.stamp.size() || stamp.modifiedNanos() == index.stamp.modifiedNanos()) {
            return false;
        }
        // A write that is under way shows its time before its size.
        Sleeper.millis(5);
        return channel.size() <= stamp.size();
    }

    /**
     * Returns an index that also covers the lines appended since. The given one must still match, and is not changed.
     */
    LogIndex extend(LogIndex index) throws IOException {
        if (stamp.size() == index.stamp.size()) {
            return index;
        }
        LogIndex next = index.copy();
        if (!next.endsInLineFeed && stamp.size() > next.length) {
            next.length++;
            next.endsInLineFeed = true;
        }
        return addLines(next, new LineScanner(channel, next.length, stamp.size()));
    }

    /**
     * Indexes the whole log.
     *
     * @throws RoomyxException if the file does not start with a state line
     */
    LogIndex build() throws IOException {
        LineScanner line = new LineScanner(channel, 0, stamp.size());
        for (long blankLines = 0; line.next(); blankLines++) {
            if (!line.isBlank()) {
                LogIndex index = new LogIndex(stateLine(line, blankLines + 1), line.end(), stamp);
                index.lines = blankLines;
                index.endLine(line);
                return addLines(index, line);
            }
        }
        throw notALog("it is empty");
    }

    private RoomState stateLine(LineScanner line, long number) {
        try {
            return line.state();
        } catch (InvalidJsonException e) {
            throw notALog("line " + number + " is no state line, because " + e.getMessage());
        }
    }

    private RoomyxException notALog(String problem) {
        return new RoomyxException(log + " is not a room log: " + problem
                + ". Expected UTF-8 (not UTF-16) JSON Lines, one whole object a line, starting with"
                + " {\"type\":\"state\",...}. `roomyx room new` creates one.");
    }

    private LogIndex addLines(LogIndex index, LineScanner line) throws IOException {
        while (line.next()) {
            try {
                if (!line.isBlank()) {
                    index.add(line.message(), line.start(), line.end());
                }
            } catch (InvalidJsonException e) {
                if (line.isTorn(e)) {
                    break;
                }
                index.addDamage(e.getMessage());
            }
            index.endLine(line);
        }
        index.stamp = stamp;
        index.fingerprint = fingerprint(index.length);
        return index;
    }

    /** Returns a checksum of the first and the last 4 KiB before this offset. */
    private long fingerprint(long length) throws IOException {
        int span = (int) Math.min(length, FINGERPRINT_BYTES);
        CRC32 checksum = new CRC32();
        checksum.update(read(0, span).array());
        checksum.update(read(length - span, span).array());
        return checksum.getValue();
    }

    private ByteBuffer read(long offset, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        channel.read(bytes, offset);
        return bytes;
    }
}

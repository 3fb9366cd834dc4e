package dev.roomyx.cli.room;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.log.Draft;
import dev.roomyx.text.Utf8;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The envelopes of {@code room append --many}, one to a line. Each is parsed when it is asked for, so that a large batch
 * is in memory only as the bytes that came in.
 */
final class EnvelopeBatch extends AbstractList<Draft> {

    private static final int LIMIT_MIB = 64;

    /** A line may be longer than the 8 MiB that it becomes in the log, since its writer may have escaped more. */
    private static final int LINE_LIMIT_MIB = 32;

    private final byte[] input;
    private final int[] lineStarts;

    private EnvelopeBatch(byte[] input) {
        this.input = input;
        IntStream.Builder starts = IntStream.builder();
        for (int start = 0; start < input.length; start = endOfLine(start) + 1) {
            if (!textOfLine(start).isBlank()) {
                starts.add(start);
            }
        }
        this.lineStarts = starts.build().toArray();
    }

    /**
     * Reads a batch to its end.
     *
     * @throws RoomyxException if it is too large, is not UTF-8, or has only blank lines
     */
    static EnvelopeBatch read(InputStream stdin) {
        EnvelopeBatch batch = new EnvelopeBatch(Utf8.readBytes(stdin, "stdin", LIMIT_MIB));
        if (batch.isEmpty()) {
            throw new RoomyxException("--many needs at least one envelope on stdin.");
        }
        return batch;
    }

    /**
     * Parses one envelope. {@code source} gives its name for an error.
     *
     * @throws RoomyxException if it is not valid
     */
    static Draft parse(String json, Supplier<String> source) {
        try {
            return Draft.fromEnvelope(Json.parseObject(json));
        } catch (RoomyxException e) {
            // The message of an InvalidJsonException is a clause, and lacks its full stop.
            String problem = e instanceof InvalidJsonException ? e.getMessage() + "." : e.getMessage();
            throw new RoomyxException(source.get() + " is no valid envelope: " + problem + " Nothing was written.", e);
        }
    }

    @Override
    public int size() {
        return lineStarts.length;
    }

    @Override
    public Draft get(int index) {
        int start = lineStarts[index];
        return parse(textOfLine(start), () -> nameOfLine(start));
    }

    private String textOfLine(int start) {
        int length = endOfLine(start) - start;
        if (length > LINE_LIMIT_MIB << 20) {
            throw new RoomyxException(nameOfLine(start) + " is larger than the limit of " + LINE_LIMIT_MIB
                    + " MiB. Nothing was written.");
        }
        return length == 0 ? "" : Utf8.text(ByteBuffer.wrap(input, start, length), "stdin");
    }

    private int endOfLine(int start) {
        int end = start;
        while (end < input.length && input[end] != '\n' && input[end] != '\r') {
            end++;
        }
        return end;
    }

    private String nameOfLine(int start) {
        long earlierLines =
                IntStream.range(0, start).filter(i -> input[i] == '\n').count();
        return "Line " + (earlierLines + 1) + " of stdin";
    }
}

package dev.roomyx.channel.feishu;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.roomyx.error.RoomyxException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reassembles events that were split over several frames, in whatever order those arrive. If too many events are
 * incomplete, the one that has waited longest is dropped, and Feishu sends it again.
 */
final class FrameAssembler {
    static final int MAX_EVENT_BYTES = 4 << 20;
    private static final int MAX_INCOMPLETE = 16;

    private final Map<String, SortedMap<Integer, ByteString>> incomplete = new LinkedHashMap<>();

    /**
     * Adds a frame, and returns the event's whole payload, or {@code null} if parts are still missing.
     *
     * @throws RoomyxException if the frame's numbering is invalid, or the event is too large
     */
    @Nullable
    ByteString add(SocketFrame frame) {
        int sum = number(frame, "sum", 1);
        int seq = number(frame, "seq", 0);
        if (sum <= 1) {
            return frame.payload();
        }
        if (seq >= sum) {
            throw new RoomyxException("a frame is part " + seq + " of only " + sum);
        }
        String key = sum + " " + frame.header("message_id");
        SortedMap<Integer, ByteString> parts = requireNonNullElse(incomplete.remove(key), new TreeMap<>());
        parts.put(seq, frame.payload());
        if (parts.values().stream().mapToLong(ByteString::size).sum() > MAX_EVENT_BYTES) {
            throw new RoomyxException("an event is past the limit of 4 MiB");
        }
        if (parts.size() == sum) {
            return ByteString.copyFrom(parts.values());
        }
        incomplete.put(key, parts);
        if (incomplete.size() > MAX_INCOMPLETE) {
            incomplete.remove(incomplete.keySet().iterator().next());
        }
        return null;
    }

    private static int number(SocketFrame frame, String header, int fallback) {
        String text = frame.header(header);
        if (!text.matches("\\d{0,3}")) {
            throw new RoomyxException("a frame's " + header + " is no number below 1,000");
        }
        return text.isEmpty() ? fallback : Integer.parseInt(text);
    }
}

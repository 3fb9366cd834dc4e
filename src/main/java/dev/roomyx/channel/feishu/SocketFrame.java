package dev.roomyx.channel.feishu;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * A protobuf frame of Feishu's WebSocket. It keeps the fields that it does not know, since an acknowledgement repeats
 * them all.
 */
final class SocketFrame {
    private static final int SEQ_ID = 1;
    private static final int LOG_ID = 2;
    private static final int SERVICE = 3;
    private static final int METHOD = 4;
    private static final int HEADERS = 5;
    private static final int PAYLOAD = 8;
    private static final int HEADER_KEY = 1;
    private static final int HEADER_VALUE = 2;
    private static final long CONTROL = 0;

    private final UnknownFieldSet fields;
    private final Map<String, String> headers;

    private SocketFrame(UnknownFieldSet fields, Map<String, String> headers) {
        this.fields = fields;
        this.headers = headers;
    }

    static SocketFrame parse(byte[] bytes) {
        try {
            UnknownFieldSet fields = UnknownFieldSet.parseFrom(bytes);
            Map<String, String> headers = new HashMap<>();
            for (ByteString encoded : fields.getField(HEADERS).getLengthDelimitedList()) {
                UnknownFieldSet header = UnknownFieldSet.parseFrom(encoded);
                headers.putIfAbsent(
                        bytesOf(header, HEADER_KEY).toStringUtf8(),
                        bytesOf(header, HEADER_VALUE).toStringUtf8());
            }
            return new SocketFrame(fields, headers);
        } catch (InvalidProtocolBufferException e) {
            throw new RoomyxException("a frame is no valid protobuf", e);
        }
    }

    static byte[] ping(long service) {
        return UnknownFieldSet.newBuilder()
                .mergeVarintField(SEQ_ID, 0)
                .mergeVarintField(LOG_ID, 0)
                .addField(SERVICE, Field.newBuilder().addVarint(service).build())
                .addField(METHOD, Field.newBuilder().addVarint(CONTROL).build())
                .mergeLengthDelimitedField(HEADERS, header("type", "ping"))
                .build()
                .toByteArray();
    }

    /** Encodes the acknowledgement of this frame: a copy with a new payload, and the time that handling it took. */
    byte[] toAcknowledgement(JsonObject payload, Duration took) {
        return fields.toBuilder()
                .clearField(PAYLOAD)
                .mergeLengthDelimitedField(PAYLOAD, ByteString.copyFrom(Json.toBytes(payload)))
                .mergeLengthDelimitedField(HEADERS, header("biz_rt", Long.toString(took.toMillis())))
                .build()
                .toByteArray();
    }

    /** Whether this is a ping or pong, and not part of an event. */
    boolean isControl() {
        return fields.getField(METHOD).getVarintList().stream().allMatch(method -> method == CONTROL);
    }

    /** A header's value, or an empty string if there is no such header. */
    String header(String key) {
        return headers.getOrDefault(key, "");
    }

    ByteString payload() {
        return bytesOf(fields, PAYLOAD);
    }

    private static ByteString header(String key, String value) {
        return UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(HEADER_KEY, ByteString.copyFromUtf8(key))
                .mergeLengthDelimitedField(HEADER_VALUE, ByteString.copyFromUtf8(value))
                .build()
                .toByteString();
    }

    /** A field's value. As protobuf prescribes, the last occurrence wins. */
    private static ByteString bytesOf(UnknownFieldSet fields, int number) {
        return fields.getField(number).getLengthDelimitedList().stream()
                .reduce((earlier, later) -> later)
                .orElse(ByteString.EMPTY);
    }
}

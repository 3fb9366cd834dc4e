package dev.roomyx.channel.feishu;

import static org.assertj.core.api.Assertions.assertThat;

import com.lark.oapi.google.protobuf.ByteString;
import com.lark.oapi.ws.pb.Pbbp2;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Any bytes are a frame that can be assembled and acknowledged, or are refused in words. */
public final class FrameFuzz {
    private static final FrameAssembler ASSEMBLER = new FrameAssembler();

    private FrameFuzz() {}

    public static List<byte[]> seeds() {
        return List.of(SocketFrame.ping(7), part(1, 0), part(2, 0), part(2, 1));
    }

    private static byte[] part(int sum, int seq) {
        Pbbp2.Frame.Builder frame = Pbbp2.Frame.newBuilder()
                .setSeqID(1)
                .setLogID(2)
                .setService(7)
                .setMethod(1)
                .setPayload(ByteString.copyFromUtf8("{}"));
        new TreeMap<>(Map.of("type", "event", "message_id", "m", "sum", "" + sum, "seq", "" + seq))
                .forEach((key, value) ->
                        frame.addHeaders(Pbbp2.Header.newBuilder().setKey(key).setValue(value)));
        return frame.build().toByteArray();
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        SocketFrame frame;
        try {
            frame = SocketFrame.parse(bytes);
            ASSEMBLER.add(frame);
        } catch (RoomyxException refused) {
            return;
        }
        SocketFrame answer =
                SocketFrame.parse(frame.toAcknowledgement(new JsonObject().put("code", 200), Duration.ZERO));
        assertThat(answer.payload().toStringUtf8()).isEqualTo("{\"code\":200}");
        assertThat(answer.header("message_id")).isEqualTo(frame.header("message_id"));
        assertThat(answer.isControl()).isEqualTo(frame.isControl());
    }
}

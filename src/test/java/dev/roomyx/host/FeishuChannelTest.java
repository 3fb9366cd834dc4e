package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.FakeFeishuMessage;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class FeishuChannelTest extends ChannelContract {
    private FakeFeishu feishu;

    @BeforeEach
    void connect() throws IOException {
        feishu = new FakeFeishu();
        FeishuFixture.addFeishu(root, feishu);
        restart();
    }

    @AfterEach
    void disconnect() throws InterruptedException {
        feishu.close();
    }

    @Override
    protected void restart() {
        int before = feishu == null ? -1 : feishu.socket.connections.get();
        super.restart();
        eventually(() -> assertThat(before < 0 || feishu.socket.connections.get() > before)
                .isTrue());
    }

    @Override
    void say(String messageId, String text) {
        feishu.push(FakeFeishuMessage.direct("ou_ann", text).with("message_id", messageId));
    }

    @Override
    String chat() {
        return "oc_with_ou_ann";
    }

    @Override
    List<String> replies() {
        return feishu.sent.stream().map(FakeFeishu.Sent::markdown).toList();
    }
}

package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.FakeFeishuMessage;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

class FeishuChannelTest extends ChannelContract {
    private FakeFeishu feishu;

    @Override
    protected void prepareHost() throws IOException {
        feishu = new FakeFeishu();
        FeishuFixture.addFeishu(root, feishu);
    }

    @AfterEach
    void disconnect() throws InterruptedException {
        feishu.close();
    }

    @Override
    protected void restart() {
        int before = feishu.socket.connections.get();
        super.restart();
        eventually(() -> assertThat(feishu.socket.connections).hasValueGreaterThan(before));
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

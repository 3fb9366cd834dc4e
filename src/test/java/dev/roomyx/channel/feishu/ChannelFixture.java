package dev.roomyx.channel.feishu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.Inbound;
import dev.roomyx.testing.FakeFeishu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A Feishu channel between a fake service and a fake host. It admits {@code ou_ann} and the group {@code oc_home}. */
@Timeout(90)
abstract class ChannelFixture {
    protected FakeFeishu feishu;
    protected FakeChannelHost host;
    protected Channel channel;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        Files.copy(Path.of("src/test/resources/fixtures/v1/access.json"), folder.resolve("access.json"));
        feishu = new FakeFeishu();
        host = new FakeChannelHost(folder);
        open();
    }

    @AfterEach
    void disconnect() throws InterruptedException {
        channel.close();
        feishu.close();
    }

    protected void open() {
        int before = feishu.socket.connections.get();
        channel = new FeishuProvider().open(feishu.config(), host);
        eventually(() -> assertThat(feishu.socket.connections).hasValueGreaterThan(before));
    }

    protected <T> T tools(Class<T> type) {
        return type.cast(
                channel.tools().stream().filter(type::isInstance).findFirst().orElseThrow());
    }

    protected List<Inbound> awaitDelivered(int count) {
        eventually(() -> assertThat(host.delivered).hasSize(count));
        return host.delivered;
    }

    protected static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(20))
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(assertion);
    }
}

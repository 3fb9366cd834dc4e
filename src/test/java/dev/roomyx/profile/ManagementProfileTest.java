package dev.roomyx.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.RawHttp;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.test.context.ActiveProfiles;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT)
@ActiveProfiles("management")
class ManagementProfileTest extends ProfileFixture {
    @Test
    void springAisServerHasTheProjectsTools() {
        assertThat(context.getBean(McpStatelessSyncServer.class).listTools())
                .extracting(McpSchema.Tool::name)
                .allMatch(name -> name.startsWith("roomyx."))
                .contains("roomyx.rooms.list");
        assertThat(RawHttp.call(url(), "roomyx.rooms.list", "{}")).isEqualTo(List.of());
        assertThat(RawHttp.get(url(), "/actuator/health").body()).contains("UP");
    }
}

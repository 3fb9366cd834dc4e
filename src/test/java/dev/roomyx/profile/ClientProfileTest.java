package dev.roomyx.profile;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.client.TerminalClient;
import dev.roomyx.mcp.ServerPorts;
import io.micrometer.core.instrument.MeterRegistry;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.test.context.ActiveProfiles;

@SpringBootTest(webEnvironment = WebEnvironment.NONE, properties = "roomyx.client.room=r-gone")
@ActiveProfiles("client")
class ClientProfileTest extends ProfileFixture {
    @Test
    void itLooksForTheRoomThatItsPropertiesNameAndServesNothing() {
        assertThatThrownBy(context.getBean(TerminalClient.class)::run).hasMessage("No live room has the id r-gone.");
        assertLacks(ServerPorts.class, McpStatelessSyncServer.class, MeterRegistry.class);
    }
}

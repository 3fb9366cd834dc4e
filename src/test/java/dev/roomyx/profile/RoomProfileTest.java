package dev.roomyx.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.registry.RegistryService;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.testing.RawHttp;
import io.micrometer.core.instrument.MeterRegistry;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.test.context.ActiveProfiles;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT, properties = "roomyx.room.log=r.jsonl")
@ActiveProfiles("room")
class RoomProfileTest extends ProfileFixture {
    @Test
    void springAisServerHasTheRoomsTools() {
        assertThat(context.getBean(McpStatelessSyncServer.class).listTools())
                .extracting(McpSchema.Tool::name)
                .hasSize(9)
                .contains("room.wait");
        assertThat(RawHttp.tool(url(), "room.get_transcript", "{'since_seq':0}").toString())
                .contains("Use Redis");
    }

    @Test
    void theRoomIsRegisteredAndMetered() {
        assertThat(context.getBean(RegistryService.class).entries())
                .extracting(RoomEntry::url)
                .containsExactly(url());
        assertThat(context.getBean(MeterRegistry.class)
                        .get("roomyx.messages")
                        .gauge()
                        .value())
                .isEqualTo(1);
    }
}

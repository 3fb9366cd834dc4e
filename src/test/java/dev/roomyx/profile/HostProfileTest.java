package dev.roomyx.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.testing.RawHttp;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.test.context.ActiveProfiles;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT, properties = "roomyx.host.root=host")
@ActiveProfiles("host")
class HostProfileTest extends ProfileFixture {
    @BeforeAll
    static void writeConfig() throws IOException {
        Path config = box.write("host/config.json", """
                {"agents": [{"id": "main", "provider": "plugin:scripted"}],
                 "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main", "enabled": false}]}""");
        Files.setPosixFilePermissions(config, PosixFilePermissions.fromString("rw-------"));
        box.environment.put("ROOMYX_HOST_ROOT", config.getParent().toString());
    }

    @Test
    void itsServicesAreBeansThatTheOperatorsCommandsReach() {
        assertThat(context.getBean(TeammateService.class)).isNotNull();
        assertThat(context.getBean(HostDatabase.class).list(String.class, "select name from agents"))
                .containsExactly("desk");
        assertThat(box.run("host status").ok()).contains("desk");
    }

    @Test
    void itHasAServerForEachRoleAndSoLacksSpringAisOwn() {
        assertLacks(McpStatelessSyncServer.class);
        assertThat(RawHttp.get(url(), "/mcp/operator").status()).isEqualTo(401);
    }
}

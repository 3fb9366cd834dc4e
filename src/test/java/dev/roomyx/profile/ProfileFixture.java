package dev.roomyx.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.client.TerminalClient;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.install.SkillSyncService;
import dev.roomyx.install.SkillTarget;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.registry.RegistryService;
import dev.roomyx.room.ServedRoom;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import org.springframework.shell.core.command.CommandRegistry;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.bean.override.convention.TestBean;

/** Starts the application as Spring Boot Test does, in a scratch project that has the room {@code r.jsonl}. */
@DirtiesContext
abstract class ProfileFixture {
    /** One bean of each profile's own. */
    private static final Map<String, Class<?>> BEAN_BY_PROFILE = Map.of(
            "room", ServedRoom.class,
            "host", AgentSupervisor.class,
            "client", TerminalClient.class,
            "cli", CommandRegistry.class);

    protected static Sandbox box;

    @Autowired
    protected ApplicationContext context;

    @TestBean(methodName = "dev.roomyx.profile.ProfileFixture#sandboxEnvironment")
    private CommandEnvironment environment;

    @BeforeAll
    static void createProject(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.write(".roomyx/config.json", "{}");
        box.newRoom();
        box.say("ann", "Use Redis", "--kind pitch");
    }

    static CommandEnvironment sandboxEnvironment() {
        return box.commandEnvironment();
    }

    protected URI url() {
        return context.getBean(ServerPorts.class).mcpUrl();
    }

    protected void assertLacks(Class<?>... types) {
        for (Class<?> type : types) {
            assertThat(context.getBeanNamesForType(type))
                    .as(type.getSimpleName())
                    .isEmpty();
        }
    }

    @Test
    void itHasTheSharedServicesAndTheyWorkOnTheProject() {
        try (LogSnapshot log =
                context.getBean(RoomLogService.class).open(box.log()).snapshot()) {
            assertThat(log.find(1).body()).isEqualTo("Use Redis");
        }
        assertThat(context.getBean(RegistryService.class).history().rooms()).isEmpty();
        SkillTarget target =
                SkillTarget.named("claude-project", environment.machine()).get(0);
        context.getBean(SkillSyncService.class).sync(target, true);
        assertThat(box.dir.resolve(".claude/skills/startup-room/SKILL.md")).exists();
    }

    @Test
    void itHasNoBeanOfAnotherProfile() {
        BEAN_BY_PROFILE.forEach((profile, type) -> assertThat(context.getBeanNamesForType(type))
                .as(type.getSimpleName())
                .hasSize(context.getEnvironment().matchesProfiles(profile) ? 1 : 0));
        assertLacks(RoomCatalog.class);
        assertThat(context.containsBean("projectTools"))
                .isEqualTo(context.getEnvironment().matchesProfiles("management"));
    }
}

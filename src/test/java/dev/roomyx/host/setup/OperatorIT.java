package dev.roomyx.host.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Tmux;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("interop")
class OperatorIT extends OperatorFixture {
    @Test
    void theUnitPassesSystemdsOwnCheckWithAwkwardPaths() throws Exception {
        Programs programs = new Programs(box);
        programs.environment.putAll(Map.of(
                "ROOMYX_HOST_ROOT",
                box.home.resolve("a \"root\" %h $HOME \\").toString(),
                "XDG_CACHE_HOME",
                box.write("no-cache", "").toString(),
                "XDG_RUNTIME_DIR",
                box.dir.toString(),
                "PATH",
                box.dir.resolve("bin") + ":" + System.getenv("PATH")));
        programs.start(Programs.install(box.home.resolve("my 100% prefix")).toString(), ONBOARD + " --service")
                .finish()
                .ok();
        assertThat(programs.start("systemd-analyze", "--user verify", unit.toString())
                        .finish())
                .isEqualTo(new Outcome(0, "", ""));

        programs.environment.put("SYSTEMD_LOG_LEVEL", "debug");
        assertThat(programs.start("systemd-analyze", "--user verify", unit.toString())
                        .finish()
                        .ok())
                .contains("Environment: ROOMYX_HOST_ROOT=" + programs.environment.get("ROOMYX_HOST_ROOT") + "\n");
    }

    @Test
    void onboardingOnATerminalAsksAndHidesTheSecret() throws Exception {
        Programs programs = new Programs(box);
        try (Tmux tmux = new Tmux(programs, box, 200, 50)) {
            tmux.keys(programs.launcher() + " host onboard; echo exit=$?", "Enter");
            for (String step : List.of(
                    "name [desk]|",
                    "[~/desk]|~/my desk",
                    "Which agent|claude-code",
                    "(approvals)|",
                    "unprompted|2",
                    "reach it|feishu",
                    "app_id|cli_a",
                    "app_secret|hush!",
                    "as a service|")) {
                String[] parts = step.split("\\|", -1);
                tmux.awaitScreen(parts[0]);
                tmux.keys(parts[1], "Enter");
            }
            tmux.awaitScreen("exit=0");
            assertThat(tmux.screen()).doesNotContain("hush");
        }
        assertThat(root.resolve("config.json"))
                .content()
                .contains("my desk", "acceptEdits", "\"ask\"", "\"hush!\"", "builtin:local", "builtin:feishu");
    }
}

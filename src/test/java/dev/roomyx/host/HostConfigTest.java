package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostConfigTest {
    private static final String GOOD = """
        {"agents":[{"id":"main","provider":"builtin:codex","config":{"bin":"codex","extra_env":{"A":"hush-1"},"extra_args":["--api-key","hush-2"]}},
                   {"id":"chat","provider":"builtin:openai","config":{"model":"m","base_url":"http://127.0.0.1:9/v1","api_key_env":"MY_KEY"}}],
         "dispatchers":[{"id":"desk","cwd":"~/project","enabled":true,"agentRuntime":"main","skill_roots":[],"channels":[{"id":"primary","provider":"builtin:local","config":{}}]}],
         "notes":{"app_secret":"hush-3"}}
        """;

    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.environment.put("ROOMYX_HOST_ROOT", "root");
    }

    @Test
    void theConfigIsShownWithoutItsSecretsAndNeverRewritten() throws IOException {
        box.write("root/config.json", "\uFEFF" + GOOD.replace("\n", "\r\n"));
        assertThat(box.run("host config show").ok())
                .contains("MY_KEY", "[hidden]")
                .doesNotContain("hush");
        assertThat(box.run("host config path").ok().strip())
                .isEqualTo(box.dir.resolve("root/config.json").toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        "agentRuntime":"main"  | "agentRuntime":"mian"        | dispatchers[0].agentRuntime: there is no agent "mian"
        "agentRuntime":"main"  | "agentRuntime":"chat"        | dispatchers[0].agentRuntime: the agent "chat" only talks
        builtin:codex          | builtin:gemini               | agents[0].provider: the provider "builtin:gemini" is unknown
        builtin:codex          | npm:@x/y                     | agents[0].provider: the provider npm:@x/y is an npm package
        "bin":"codex"          | "bim":"codex"                | agents[0].config: the key "bim" is unknown
        "bin":"codex"          | "sandbox_mode":5             | agents[0].config: "sandbox_mode" must be a string
        "id":"chat"            | "id":"main"                  | agents[1].id: "main" is repeated
        "id":"desk"            | "id":"../desk"               | dispatchers[0].id: it names a folder
        "cwd":"~/project",     | "x":1,                       | dispatchers[0].cwd: "cwd" is missing
        ~/project              | ~/gone                       | dispatchers[0].cwd: there is no folder
        "enabled":true         | "approvals":"yes"            | dispatchers[0].approvals: it must be "ask" or "decline"
            "enabled":true         | "max_handovers":0            | dispatchers[0].max_handovers:
            "enabled":true         | "daily_budget":{"usd":5}     | dispatchers[0].daily_budget: Codex reports no cost
            "enabled":true         | "daily_budget":{"euro":5}    | dispatchers[0].daily_budget: the key "euro" is unknown
        "skill_roots":[]       | "skill_roots":["~/project"]  | would shadow a bundled skill
        "config":{}}]          | "config":{}},{"id":"b","provider":"builtin:local"}] | channels[1].provider: builtin:local is repeated
        "notes":               | notes:                       | not valid JSON
        """)
    void aBadConfigIsRefusedByItsPathAndNothingIsStarted(String good, String bad, String reason) throws IOException {
        box.write("dispatching/SKILL.md", "");
        box.write("root/config.json", GOOD.replace(good, bad));
        box.run("host serve").refused("config.json", reason);
        assertThat(box.dir.resolve("root").toFile().list()).containsExactly("config.json");
    }

    @Test
    void withNoConfigOrNoHostTheErrorSaysWhatToDo() {
        box.run("--spring.profiles.active=host").refused("There is no config", "agentRuntime");
        box.run("host send desk hi").refused("No host is running", "roomyx host serve");
        assertThat(box.run("host team --help").ok())
                .contains("host team create")
                .doesNotContain("host serve");
    }
}

package dev.roomyx.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The real {@code claude} and {@code codex}, in a scratch home, with a dummy key and a fake model. */
public final class AgentClis {
    public static final String KEY = "dummy-key-for-the-fake-model";

    private AgentClis() {}

    /** Puts both on the path of {@code environment}, which holds nothing of this machine's but that path. */
    public static void configure(Map<String, String> environment, Sandbox box, FakeModel model) throws IOException {
        Path bin = Files.createDirectories(box.home.resolve("agents"));
        Files.createSymbolicLink(
                bin.resolve("claude"),
                Programs.npmBinary("@anthropic-ai", "claude-code-", "claude").orElseThrow());
        Files.createSymbolicLink(bin.resolve("codex"), Programs.INTEROP.resolve("node_modules/.bin/codex"));
        environment.put("PATH", bin + ":" + environment.getOrDefault("PATH", System.getenv("PATH")));
        environment.putAll(Map.of(
                "HOME",
                box.home.toString(),
                "TMPDIR",
                Files.createDirectories(box.home.resolve("tmp")).toString(),
                "ANTHROPIC_BASE_URL",
                model.url(),
                "ANTHROPIC_API_KEY",
                KEY,
                "FAKE_KEY",
                KEY,
                "CLAUDE_CODE_MAX_RETRIES",
                "0"));
        List.of(
                        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
                        "DISABLE_TELEMETRY",
                        "DISABLE_AUTOUPDATER",
                        "DISABLE_ERROR_REPORTING")
                .forEach(name -> environment.put(name, "1"));
        Files.createDirectories(box.home.resolve(".claude"));
        box.write("../.codex/config.toml", """
            model = "fake-model"
            model_provider = "fake"
            check_for_update_on_startup = false
            web_search = "disabled"
            analytics.enabled = false
            feedback.enabled = false

            [features]
            plugins = false
            apps = false
            remote_plugin = false
            daemon_auto_start = false
            daemon_updates = false
            api_key_model_discovery = false

            [model_providers.fake]
            name = "fake"
            base_url = "%s/v1"
            env_key = "FAKE_KEY"
            wire_api = "responses"
            request_max_retries = 0
            stream_max_retries = 0
            """.formatted(model.url()));
    }
}

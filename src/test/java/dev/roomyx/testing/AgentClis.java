package dev.roomyx.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The real agent CLIs, in a scratch home, with a dummy key and a fake model. */
public final class AgentClis {
    public static final String KEY = "dummy-key-for-the-fake-model";

    private AgentClis() {}

    /**
     * The program of a release: {@code claude-code} or {@code codex} for the current one, or an alias from
     * {@code src/test/interop/package.json}, such as {@code codex-0.145.0}.
     */
    public static Path program(String release) throws IOException {
        Path modules = Programs.INTEROP.resolve("node_modules");
        if (release.startsWith("codex")) {
            // Every release claims the link in .bin, so that link could be any of them.
            return modules.resolve(release.equals("codex") ? "@openai/codex" : release)
                    .resolve("bin/codex.js");
        }
        if (release.equals("claude-code")) {
            return Programs.npmBinary("@anthropic-ai", "claude-code-", "claude").orElseThrow();
        }
        try (Stream<Path> platforms = Files.list(modules.resolve(release).resolve("node_modules/@anthropic-ai"))) {
            return platforms.sorted().findFirst().orElseThrow().resolve("claude");
        }
    }

    /**
     * Puts ACP agents on the path of {@code environment}, pointed at the fake model. It may be called before or after
     * {@link #configure}.
     *
     * @param refs any of {@code opencode}, {@code copilot}, {@code gemini} and {@code qwen}
     */
    public static void configureAcp(Map<String, String> environment, Sandbox box, FakeModel model, String... refs)
            throws IOException {
        AcpAgentInstaller installer = new AcpAgentInstaller(box, model, prepareHome(environment, box));
        for (String ref : refs) {
            installer.install(ref);
        }
    }

    /** Sets the home and the temporary folder, and returns a folder at the front of the path. */
    private static Path prepareHome(Map<String, String> environment, Sandbox box) throws IOException {
        Path bin = Files.createDirectories(box.home.resolve("agents"));
        environment.put("PATH", bin + ":" + environment.getOrDefault("PATH", System.getenv("PATH")));
        environment.put("HOME", box.home.toString());
        environment.put(
                "TMPDIR", Files.createDirectories(box.home.resolve("tmp")).toString());
        return bin;
    }

    /** Puts Claude Code and Codex on the path of {@code environment}, which holds nothing of this machine's but that path. */
    public static void configure(Map<String, String> environment, Sandbox box, FakeModel model) throws IOException {
        Path bin = prepareHome(environment, box);
        Files.createSymbolicLink(bin.resolve("claude"), program("claude-code"));
        Files.createSymbolicLink(bin.resolve("codex"), program("codex"));
        environment.putAll(Map.of(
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

package dev.roomyx.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Sets a real ACP agent up in a scratch home. Its launcher holds its variables, so that they reach no other agent. Its
 * settings choose the fake model and turn off what would use the network. They say nothing of permissions.
 */
record AcpAgentInstaller(Sandbox box, FakeModel model, Path bin) {
    private static final Path MODULES = Programs.INTEROP.resolve("node_modules");

    void install(String ref) throws IOException {
        switch (ref) {
            case "opencode" -> installOpenCode();
            case "copilot" -> installCopilot();
            case "gemini" -> installGemini();
            case "qwen" -> installQwen();
            default -> throw new IllegalArgumentException(ref);
        }
    }

    private void installOpenCode() throws IOException {
        box.write("../.config/opencode/opencode.json", """
            {"model": "fake/fake-model", "enabled_providers": ["fake"], "share": "disabled",
             "provider": {"fake": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "%s/v1", "apiKey": "%s"},
                                   "models": {"fake-model": {}, "other-model": {}}}}}
            """.formatted(model.url(), AgentClis.KEY));
        writeLauncher("opencode", """
            export OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_DEFAULT_PLUGINS=1
            export OPENCODE_DISABLE_LSP_DOWNLOAD=1 npm_config_offline=true
            exec '%s' "$@"
            """.formatted(
                        Programs.npmBinary("", "opencode-", "bin/opencode").orElseThrow()));
    }

    /** Copilot CLI unpacks itself into its cache, so the tests share one. */
    private void installCopilot() throws IOException {
        writeLauncher("copilot", """
            export COPILOT_OFFLINE=true COPILOT_PROVIDER_BASE_URL=%s/v1 COPILOT_PROVIDER_API_KEY=%s
            export COPILOT_MODEL=fake-model XDG_CACHE_HOME='%s'
            exec '%s' "$@"
            """.formatted(
                        model.url(),
                        AgentClis.KEY,
                        Path.of("target/it/copilot-cache").toAbsolutePath(),
                        Programs.npmBinary("@github", "copilot-", "copilot").orElseThrow()));
    }

    private void installGemini() throws IOException {
        box.write("../.gemini/settings.json", """
            {"security": {"auth": {"selectedType": "gemini-api-key"}}, "model": {"name": "gemini-2.5-flash"},
             "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false},
             "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}
            """);
        box.write("../.gemini/.env", "GEMINI_API_KEY=" + AgentClis.KEY + "\n");
        writeLauncher("gemini", """
            export GOOGLE_GEMINI_BASE_URL=%s GEMINI_CLI_NO_RELAUNCH=true
            exec '%s' "$@"
            """.formatted(model.url(), MODULES.resolve(".bin/gemini")));
    }

    /** With its defaults, Qwen Code makes requests of its own after a turn, which a script would have to tell apart. */
    private void installQwen() throws IOException {
        Path node = Programs.INTEROP.resolve("node/bin/node");
        assumeTrue(Files.isExecutable(node), "Qwen Code needs the Node that .ci/run installs");
        box.write("../.qwen/settings.json", """
            {"security": {"auth": {"selectedType": "openai", "baseUrl": "%s/v1", "apiKey": "%s"}},
             "model": {"name": "fake-model"}, "ui": {"enableFollowupSuggestions": false},
             "memory": {"enableManagedAutoMemory": false, "enableManagedAutoDream": false},
             "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false},
             "general": {"enableAutoUpdate": false}}
            """.formatted(model.url(), AgentClis.KEY));
        // Under a path with "src/" in it, Qwen Code takes itself for a source tree, and its shell tool hangs.
        Path link = Files.createSymbolicLink(box.home.resolve("qwen-code"), MODULES.resolve("@qwen-code/qwen-code"));
        writeLauncher("qwen", """
            export NODE_OPTIONS='--preserve-symlinks --preserve-symlinks-main'
            exec '%s' '%s/cli-entry.js' "$@"
            """.formatted(node, link));
    }

    private void writeLauncher(String name, String script) throws IOException {
        Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script).toFile().setExecutable(true);
    }
}

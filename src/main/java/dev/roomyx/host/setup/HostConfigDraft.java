package dev.roomyx.host.setup;

import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.Machine;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A config for one dispatcher that has not been written yet. The first agent is the dispatcher's. */
public record HostConfigDraft(String id, Path cwd, ApprovalMode approvals, List<Entry> agents, List<Entry> channels) {
    /** An agent or a channel. A provider with no colon in its name is a built-in one. */
    public record Entry(String id, String provider, JsonObject config) implements ToJson {
        public Entry {
            provider = provider.contains(":") ? provider : "builtin:" + provider;
        }

        @Override
        public JsonObject toJson() {
            return new JsonObject().put("id", id).put("provider", provider).put("config", config);
        }

        /** Leaves the config out, which may hold secrets. */
        @Override
        public String toString() {
            return id;
        }
    }

    /** Checks the config, makes the working directory, and writes the file. Returns the backup of the one that it replaces, if any. */
    public @Nullable Path write(HostRoot root, Machine machine, Map<String, String> environment) {
        // A dispatcher that is not enabled needs no folder yet, so a refusal leaves nothing behind.
        HostConfig.check(
                Json.parseObject(toJson(false).toString()), "the new config", root, machine.home(), environment);
        FileNames.createFolder(cwd);
        // This creates the root, for its owner only.
        root.prepare("config.json");
        Path backup = Files.exists(root.config()) ? AtomicFile.backUp(root.config(), machine.clock()) : null;
        AtomicFile.at(FileNames.real(root.config())).ownerOnly().write(Json.pretty(toJson(true)) + "\n");
        return backup;
    }

    private JsonObject toJson(boolean enabled) {
        JsonObject dispatcher = new JsonObject()
                .put("id", id)
                .put("cwd", cwd.toString())
                .put("enabled", enabled)
                .put("agentRuntime", agents.get(0).id())
                .put("approvals", approvals.word())
                .put("channels", channels);
        return new JsonObject().put("agents", agents).put("dispatchers", List.of(dispatcher));
    }
}

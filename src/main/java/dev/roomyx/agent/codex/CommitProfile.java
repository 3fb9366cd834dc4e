package dev.roomyx.agent.codex;

import dev.roomyx.agent.CommitAccess;
import dev.roomyx.json.JsonObject;

/**
 * The permission profile with which Codex can commit in a worktree. It is {@code workspace-write} with a few more folders.
 * That mode's own list of writable roots would not do, because it cannot keep a file in such a root read-only.
 */
final class CommitProfile {
    private static final String NAME = "roomyx-worktree";

    private CommitProfile() {}

    /** The settings that define and select the profile. It keeps what the user's config grants and excludes. */
    static JsonObject settings(CommitAccess repository, JsonObject usersConfig) {
        JsonObject files = new JsonObject();
        JsonObject profile = new JsonObject().put("extends", ":workspace").put("filesystem", files);
        if (usersConfig.get("sandbox_workspace_write") instanceof JsonObject granted) {
            granted.items("writable_roots", String.class).forEach(root -> files.put(root, "write"));
            if (granted.isTrue("exclude_slash_tmp")) {
                files.put(":slash_tmp", "read");
            }
            if (granted.isTrue("exclude_tmpdir_env_var")) {
                files.put(":tmpdir", "read");
            }
            profile.put("network", new JsonObject().put("enabled", granted.isTrue("network_access")));
        }
        repository.writable().forEach(folder -> files.put(folder.toString(), "write"));
        repository.readOnly().forEach(file -> files.put(file.toString(), "read"));
        return new JsonObject().put("default_permissions", NAME).put("permissions." + NAME, profile);
    }
}

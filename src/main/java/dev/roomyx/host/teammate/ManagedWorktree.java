package dev.roomyx.host.teammate;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;

/**
 * A git worktree that the host has made for an agent. It is stored with the agent, so that it can be made again.
 *
 * @param repository the checkout from which it was made
 * @param cleanup {@code keep} or {@code delete-on-close}
 */
record ManagedWorktree(Path repository, String branch, String cleanup) {
    static ManagedWorktree fromStored(String stored) {
        JsonObject json = Json.parseObject(stored);
        return new ManagedWorktree(Path.of(json.string("repository")), json.string("branch"), json.string("cleanup"));
    }

    String toStored() {
        return new JsonObject()
                .put("repository", repository.toString())
                .put("branch", branch)
                .put("cleanup", cleanup)
                .toString();
    }

    boolean isKeptOnClose() {
        return cleanup.equals("keep");
    }
}

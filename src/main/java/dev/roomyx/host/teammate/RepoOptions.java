package dev.roomyx.host.teammate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The {@code repo} argument of a tool that starts an agent, checked.
 *
 * @param managed whether the agent gets a git worktree of {@code path}. If not, it works in {@code path} itself.
 * @param cleanup {@code keep} or {@code delete-on-close}
 */
record RepoOptions(Path path, boolean managed, String baseRef, String branch, String cleanup) {
    /**
     * Reads the argument for the agent with this name. A relative path starts at {@code cwd}.
     *
     * @throws RoomyxException if it is not valid
     */
    static RepoOptions read(JsonObject repo, Path cwd, String name) {
        repo.allowOnly(List.of("mode", "path", "base_ref", "branch", "cleanup"));
        Path path =
                cwd.resolve(requireNonNullElse(repo.optionalString("path"), "")).normalize();
        if (!Files.isDirectory(path)) {
            throw new RoomyxException("repo.path: there is no folder " + path + ".");
        }
        String mode = requireChoice("mode", repo.string("mode"), "reuse-cwd", "managed");
        if (mode.equals("reuse-cwd")) {
            return new RepoOptions(path, false, "", "", "keep");
        }
        return new RepoOptions(
                path,
                true,
                readRef(repo, "base_ref", "HEAD"),
                readRef(repo, "branch", "roomyx/" + name),
                requireChoice(
                        "cleanup",
                        requireNonNullElse(repo.optionalString("cleanup"), "delete-on-close"),
                        "keep",
                        "delete-on-close"));
    }

    private static String requireChoice(String key, String value, String... choices) {
        if (!List.of(choices).contains(value)) {
            throw new RoomyxException("repo." + key + " must be " + String.join(" or ", choices) + ".");
        }
        return value;
    }

    private static String readRef(JsonObject repo, String key, String fallback) {
        String ref = requireNonNullElse(repo.optionalString(key), fallback);
        if (!ref.matches("[^-\\s\\p{Cntrl}][^\\s\\p{Cntrl}]*")) {
            throw new RoomyxException("repo." + key + " must be a git ref, and cannot start with a dash.");
        }
        return ref;
    }
}

package dev.roomyx.host.teammate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.Program;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.storage.FileNames;
import dev.roomyx.text.SafeText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the directories in which agents work, and removes managed git worktrees. It deletes no branch and no other
 * directory.
 */
public final class WorktreeService {
    /** A directory, and for a managed worktree the JSON from which it can be made again. */
    public record AgentDirectory(Path path, @Nullable String worktree) {}

    private final Map<String, String> environment;

    public WorktreeService(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * Makes or finds a new agent's directory.
     *
     * @param cwd the dispatcher's working directory
     * @param repo the tool's argument. Its mode {@code reuse-cwd} takes an existing folder, and {@code managed} adds a
     *     git worktree. Without it the agent gets an empty folder.
     * @throws RoomyxException if {@code repo} is not valid, or git fails
     */
    public AgentDirectory prepare(Path cwd, String name, @Nullable JsonObject repo) {
        if (repo == null) {
            return new AgentDirectory(FileNames.createFolder(workspace(cwd).resolve("work/" + name)), null);
        }
        repo.allowOnly(List.of("mode", "path", "base_ref", "branch", "cleanup"));
        Path path =
                cwd.resolve(requireNonNullElse(repo.optionalString("path"), "")).normalize();
        if (!Files.isDirectory(path)) {
            throw new RoomyxException("repo.path: there is no folder " + path + ".");
        }
        String mode = readChoice(repo, "mode", repo.string("mode"), "reuse-cwd", "managed");
        if (mode.equals("reuse-cwd")) {
            return new AgentDirectory(path, null);
        }
        JsonObject worktree = new JsonObject()
                .put("repository", path.toString())
                .put("branch", readRef(repo, "branch", "roomyx/" + name))
                .put("cleanup", readChoice(repo, "cleanup", "delete-on-close", "keep", "delete-on-close"));
        Path directory = workspace(cwd).resolve("worktree/" + name);
        addWorktree(worktree, directory, readRef(repo, "base_ref", "HEAD"));
        return new AgentDirectory(directory, worktree.toString());
    }

    private static String readChoice(JsonObject repo, String key, String fallback, String... choices) {
        String value = requireNonNullElse(repo.optionalString(key), fallback);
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

    private synchronized void addWorktree(JsonObject worktree, Path directory, String base) {
        GitCommand git = new GitCommand(Path.of(worktree.string("repository")), environment);
        String branch = worktree.string("branch");
        Program.Result existingBranch = git.attempt("show-ref", "--verify", "--quiet", "refs/heads/" + branch);
        if (existingBranch.code() == 0) {
            git.run("worktree", "add", directory.toString(), branch);
        } else {
            git.run("worktree", "add", "-b", branch, directory.toString(), base);
        }
    }

    /** Makes the directory of a reopened agent again, if it was deleted. */
    void restore(HostedAgent agent) {
        Path directory = Path.of(agent.directory());
        if (agent.worktree() == null) {
            FileNames.createFolder(directory);
        } else if (!Files.exists(directory)) {
            JsonObject worktree = Json.parseObject(agent.worktree());
            // Git still lists a worktree that was deleted by hand. If it does not, this fails harmlessly.
            new GitCommand(Path.of(worktree.string("repository")), environment)
                    .attempt("worktree", "remove", directory.toString());
            addWorktree(worktree, directory, "HEAD");
        }
    }

    /** What removing the agent's managed worktree would lose; {@code null} if nothing. */
    public @Nullable String unsavedWork(HostedAgent agent) {
        if (agent.worktree() == null || !Files.exists(Path.of(agent.directory()))) {
            return null;
        }
        GitCommand git = new GitCommand(Path.of(agent.directory()), environment);
        Program.Result status =
                git.attempt("status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none");
        if (status.code() != 0 || !status.output().isBlank()) {
            return "changed or untracked files (" + SafeText.excerpt(status.output(), 200) + ")";
        }
        String refWithHead = git.run("for-each-ref", "--count=1", "--contains", "HEAD");
        return refWithHead.isBlank() ? "commits that are on no branch" : null;
    }

    /** Removes the agent's managed worktree if it is to be deleted on close. Returns whether it did. */
    public synchronized boolean remove(HostedAgent agent, boolean force) {
        if (agent.worktree() == null || !Files.exists(Path.of(agent.directory()))) {
            return false;
        }
        JsonObject worktree = Json.parseObject(agent.worktree());
        if (worktree.string("cleanup").equals("keep")) {
            return false;
        }
        new GitCommand(Path.of(worktree.string("repository")), environment)
                .run("worktree", "remove", force ? "--force" : "--no-force", agent.directory());
        return true;
    }

    /** The folder for agents' directories, which is made so that git ignores it. */
    private static Path workspace(Path cwd) {
        Path ignore = cwd.resolve(".workspace/.gitignore");
        if (!Files.exists(ignore)) {
            AtomicFile.at(ignore).write("*\n");
        }
        return cwd.resolve(".workspace");
    }
}

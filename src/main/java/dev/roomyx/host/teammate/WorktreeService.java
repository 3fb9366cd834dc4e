package dev.roomyx.host.teammate;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.text.SafeText;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Makes the directories in which agents work, and removes managed git worktrees. It deletes no branch and no other
 * directory.
 */
@Service
public final class WorktreeService {
    /** A directory, and for a managed worktree the stored form of its {@link ManagedWorktree}. */
    record AgentDirectory(Path path, @Nullable String worktree) {}

    private final Git git;

    WorktreeService(Surroundings surroundings) {
        this.git = Git.unattended(surroundings.environment());
    }

    /**
     * Makes or finds a new agent's directory.
     *
     * @param cwd the dispatcher's working directory
     * @param repo the tool's argument. Its mode {@code reuse-cwd} takes an existing folder, and {@code managed} adds a
     *     git worktree. Without it the agent gets an empty folder.
     * @throws RoomyxException if {@code repo} is not valid, or git fails
     */
    AgentDirectory prepare(Path cwd, String name, @Nullable JsonObject repo) {
        if (repo == null) {
            return new AgentDirectory(FileNames.createFolder(workspace(cwd).resolve("work/" + name)), null);
        }
        RepoOptions options = RepoOptions.read(repo, cwd, name);
        if (!options.managed()) {
            return new AgentDirectory(options.path(), null);
        }
        ManagedWorktree worktree = new ManagedWorktree(options.path(), options.branch(), options.cleanup());
        Path directory = workspace(cwd).resolve("worktree/" + name);
        if (Files.exists(directory)) {
            // No agent has this name, so a host was killed while it made this worktree, and nobody has worked in it.
            git.find(options.path(), "worktree", "remove", "--force", "--force", directory.toString());
        }
        addWorktree(worktree, directory, options.baseRef());
        return new AgentDirectory(directory, worktree.toStored());
    }

    /** Throws what {@link #prepare} would throw for a wrong {@code repo}, and creates nothing. */
    void check(Path cwd, JsonObject repo) {
        RepoOptions options = RepoOptions.read(repo, cwd, "team");
        if (options.managed()) {
            git.text(options.path(), "rev-parse", "--verify", options.baseRef() + "^{commit}");
        }
    }

    private synchronized void addWorktree(ManagedWorktree worktree, Path directory, String base) {
        Path repository = worktree.repository();
        String branch = worktree.branch();
        boolean branchExists = git.find(repository, "show-ref", "--verify", "--quiet", "refs/heads/" + branch) != null;
        if (branchExists) {
            git.text(repository, "worktree", "add", directory.toString(), branch);
        } else {
            git.text(repository, "worktree", "add", "-b", branch, directory.toString(), base);
        }
    }

    /** Makes the directory of a reopened agent again, if it was deleted. */
    void restore(HostedAgent agent) {
        Path directory = Path.of(agent.directory());
        if (agent.worktree() == null) {
            FileNames.createFolder(directory);
        } else if (!Files.exists(directory)) {
            ManagedWorktree worktree = ManagedWorktree.fromStored(agent.worktree());
            // Git still lists a worktree that was deleted by hand. If it does not, this fails harmlessly.
            git.find(worktree.repository(), "worktree", "remove", directory.toString());
            addWorktree(worktree, directory, "HEAD");
        }
    }

    /** What removing the agent's managed worktree would lose; {@code null} if nothing. */
    public @Nullable String unsavedWork(HostedAgent agent) {
        if (agent.worktree() == null || !Files.exists(Path.of(agent.directory()))) {
            return null;
        }
        Path directory = Path.of(agent.directory());
        String changes =
                git.find(directory, "status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none");
        if (changes == null) {
            return "files that git cannot check for changes";
        }
        if (!changes.isBlank()) {
            return "changed or untracked files (" + SafeText.excerpt(changes, 200) + ")";
        }
        String refWithHead = git.text(directory, "for-each-ref", "--count=1", "--contains", "HEAD");
        return refWithHead.isBlank() ? "commits that are on no branch" : null;
    }

    /** Removes the agent's managed worktree if it is to be deleted on close. Returns whether it did. */
    public synchronized boolean remove(HostedAgent agent, boolean force) {
        if (agent.worktree() == null || !Files.exists(Path.of(agent.directory()))) {
            return false;
        }
        ManagedWorktree worktree = ManagedWorktree.fromStored(agent.worktree());
        if (worktree.isKeptOnClose()) {
            return false;
        }
        git.text(worktree.repository(), "worktree", "remove", force ? "--force" : "--no-force", agent.directory());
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

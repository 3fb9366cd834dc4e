package dev.roomyx.host.teammate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.CommitAccess;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Asks git about the managed worktree of an agent. It changes no file that git tracks. */
@Service
public final class WorktreeQueries {
    private final Git git;

    WorktreeQueries(Surroundings surroundings) {
        this.git = Git.unattended(surroundings.environment());
    }

    /**
     * The parts of the repository that a commit in the agent's worktree writes to, or {@code null} if it has none. The
     * repository's hooks and config are not among them.
     */
    public @Nullable CommitAccess commitAccess(HostedAgent agent) {
        if (agent.worktree() == null) {
            return null;
        }
        Path directory = Path.of(agent.directory());
        Path own =
                Path.of(git.text(directory, "rev-parse", "--absolute-git-dir").strip());
        Path common = directory
                .resolve(git.text(directory, "rev-parse", "--git-common-dir").strip())
                .normalize();
        List<Path> writable = new ArrayList<>(List.of(own, common.resolve("objects")));
        if (Files.isDirectory(common.resolve("reftable"))) {
            writable.add(common.resolve("reftable"));
        } else {
            // Git writes a ref as a new file beside the old one, so it needs the ref's folder.
            String ref =
                    "refs/heads/" + ManagedWorktree.fromStored(agent.worktree()).branch();
            writable.add(FileNames.createFolder(FileNames.directoryOf(common.resolve(ref))));
            writable.add(FileNames.createFolder(FileNames.directoryOf(common.resolve("logs/" + ref))));
        }
        return new CommitAccess(writable, List.of(common, own.resolve("commondir"), own.resolve("config.worktree")));
    }

    /**
     * The {@code branch} that the agent's worktree is on, and its {@code unmerged_commits}: those that the repository's own
     * checkout lacks. It is empty if the agent has no managed worktree.
     */
    public JsonObject describeBranch(HostedAgent agent) {
        if (agent.worktree() == null) {
            return new JsonObject();
        }
        ManagedWorktree worktree = ManagedWorktree.fromStored(agent.worktree());
        String current = git.find(Path.of(agent.directory()), "symbolic-ref", "--quiet", "--short", "HEAD");
        String branch = requireNonNullElse(current, worktree.branch());
        String count = git.find(worktree.repository(), "rev-list", "--count", "HEAD..refs/heads/" + branch, "--");
        return new JsonObject()
                .put("branch", branch)
                .put("unmerged_commits", count == null ? null : Long.valueOf(count));
    }
}

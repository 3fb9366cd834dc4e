package dev.roomyx.host.teammate;

import dev.roomyx.agent.CommitAccess;
import dev.roomyx.agent.Program;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Asks git about the managed worktree of an agent. It changes no file that git tracks. */
@Service
public final class WorktreeQueries {
    private final Map<String, String> environment;

    WorktreeQueries(Surroundings surroundings) {
        this.environment = surroundings.environment();
    }

    /**
     * The parts of the repository that a commit in the agent's worktree writes to, or {@code null} if it has none. The
     * repository's hooks and config are not among them.
     */
    public @Nullable CommitAccess commitAccess(HostedAgent agent) {
        if (agent.worktree() == null) {
            return null;
        }
        GitCommand git = new GitCommand(Path.of(agent.directory()), environment);
        Path own = Path.of(git.run("rev-parse", "--absolute-git-dir").strip());
        Path common = git.directory()
                .resolve(git.run("rev-parse", "--git-common-dir").strip())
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
        Program.Result current = new GitCommand(Path.of(agent.directory()), environment)
                .attempt("symbolic-ref", "--quiet", "--short", "HEAD");
        String branch = current.code() == 0 ? current.output().strip() : worktree.branch();
        Program.Result count = new GitCommand(worktree.repository(), environment)
                .attempt("rev-list", "--count", "HEAD..refs/heads/" + branch, "--");
        boolean counted = count.code() == 0 && count.output().strip().matches("\\d+");
        return new JsonObject()
                .put("branch", branch)
                .put("unmerged_commits", counted ? Long.valueOf(count.output().strip()) : null);
    }
}

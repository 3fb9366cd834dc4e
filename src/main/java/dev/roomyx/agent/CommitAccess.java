package dev.roomyx.agent;

import java.nio.file.Path;
import java.util.List;

/**
 * The parts of a git repository that an agent needs in order to commit in a worktree. They lie outside its directory.
 * The repository's own hooks still run on a commit. With Codex they run inside its sandbox.
 *
 * @param writable the folders that a commit writes to
 * @param readOnly paths that must stay as they are, because they could make git run a program. Of two nested paths, the inner one decides.
 */
public record CommitAccess(List<Path> writable, List<Path> readOnly) {}

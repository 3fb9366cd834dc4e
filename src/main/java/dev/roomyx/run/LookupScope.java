package dev.roomyx.run;

import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.PortableFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How much of the repository a caller lets the seats look up. */
public enum LookupScope {
    NONE,
    /** The project's folder, beyond which neither an agent nor a page may reach. */
    PROJECT,
    REPOSITORY;

    /**
     * Returns the folder that seats may see, as {@link RunSpec#lookupFolder} has it. It is {@code null} outside a repository.
     */
    public @Nullable String folderIn(RunEnvironment environment) {
        Path root = Git.workingTreeOf(FileNames.real(environment.workingDirectory()));
        if (this == NONE || root == null) {
            return null;
        }
        Path project = FileNames.real(environment.project().root());
        if (this == PROJECT && FileNames.real(environment.home()).startsWith(project)) {
            return null;
        }
        return this == REPOSITORY || root.startsWith(project)
                ? ""
                : PortableFiles.withSlashes(root.relativize(project)) + "/";
    }
}

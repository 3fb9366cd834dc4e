package dev.roomyx.run.launch;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.Machine;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.run.context.AgentNamedFiles;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Keeps the files that an agent or a page names inside the project. */
final class ProjectFiles {
    private ProjectFiles() {}

    /**
     * Returns the real path of each name, which is relative to the working directory or absolute.
     *
     * @throws RoomyxException if one does not exist, or lies outside the project once symlinks are resolved
     */
    static List<Path> resolve(List<String> names, Machine machine) {
        if (names.isEmpty()) {
            return List.of();
        }
        Path root = requireRoot(machine);
        return names.stream()
                .map(name -> resolve(name, machine.workingDirectory(), root))
                .toList();
    }

    /**
     * Checks the files that an agent names.
     *
     * @throws RoomyxException for the reasons of {@link #resolve} and of {@link AgentNamedFiles#check}
     */
    static void checkForAgent(List<String> names, Machine machine, Git git) {
        resolve(names, machine).forEach(file -> AgentNamedFiles.check(file, requireRoot(machine), git));
    }

    /**
     * Returns the paths to which a change must be narrowed: the project's root if the repository holds more than the project,
     * and otherwise none.
     *
     * @throws RoomyxException if the server runs in no project
     */
    static List<Path> boundsOfAChange(Machine machine) {
        Path root = requireRoot(machine);
        Path repository = Git.workingTreeOf(FileNames.real(machine.workingDirectory()));
        return repository == null || repository.startsWith(root) ? List.of() : List.of(root);
    }

    private static Path requireRoot(Machine machine) {
        Path root = FileNames.real(
                ProjectLayout.find(machine.workingDirectory(), machine.home()).root());
        if (FileNames.real(machine.home()).startsWith(root)) {
            throw new RoomyxException("This server runs in " + root
                    + ", which is no project, so it reads no files. Pass their text as context.");
        }
        return root;
    }

    private static Path resolve(String name, Path workingDirectory, Path root) {
        try {
            Path real = workingDirectory.resolve(name).toRealPath();
            if (real.startsWith(root) && !name.isBlank()) {
                return real;
            }
        } catch (IOException | InvalidPathException e) {
            // The same words for both cases tell nothing about what lies outside.
        }
        throw new RoomyxException("\"" + name + "\" does not exist, or is outside the project " + root + ".");
    }
}

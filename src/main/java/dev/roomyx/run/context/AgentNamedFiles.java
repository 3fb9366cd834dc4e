package dev.roomyx.run.context;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.FolderReader;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.PortableFiles;
import dev.roomyx.secret.SecretFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the files that an agent names to the filter of a folder's files, which only a person's naming lifts. */
public final class AgentNamedFiles {

    private AgentNamedFiles() {}

    /**
     * Checks a file or folder that an agent wants the seats to be sent.
     *
     * @param project the folder from which its name counts
     * @throws RoomyxException if it may hold secrets, git ignores it, or it is git's or roomyx's own
     */
    public static void check(Path file, Path project, Git git) {
        Path real = FileNames.real(file);
        Path base = FileNames.real(project);
        String name = PortableFiles.withSlashes(real.startsWith(base) ? base.relativize(real) : real);
        String reason = reasonToKeepBack(real, name, git);
        if (reason != null) {
            throw new RoomyxException("\"" + name + "\" is kept from the seats (" + reason
                    + "). Go on without it. Only a person can send it, by naming it to roomyx.");
        }
    }

    private static @Nullable String reasonToKeepBack(Path file, String name, Git git) {
        boolean isPersona = name.matches("(?s)(.*/)?\\.roomyx/personas/.*");
        if (!isPersona
                && Stream.of(name.toLowerCase(Locale.ROOT).split("/", -1))
                        .anyMatch(FolderReader.BOOKKEEPING_FOLDERS::contains)) {
            return "git's or roomyx's own";
        }
        if (Files.isDirectory(file)) {
            return null;
        }
        if (SecretFiles.holdsSecrets(name)) {
            return SecretFiles.REASON;
        }
        Path root = Git.workingTreeOf(file);
        if (isPersona || (root != null && git.tracks(root, file))) {
            return null;
        }
        if (SecretFiles.mayHoldSecrets(name)) {
            return SecretFiles.REASON;
        }
        return root != null && git.ignores(root, file) ? FolderReader.IGNORED : null;
    }
}

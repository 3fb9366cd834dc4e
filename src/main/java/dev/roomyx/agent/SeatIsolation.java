package dev.roomyx.agent;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps a seat's program out of the project. An agent CLI takes settings, hooks and instructions from the folder in which
 * it starts, and the project may be a stranger's. So a seat starts in an empty folder, and is told where it may read.
 */
public final class SeatIsolation {
    private SeatIsolation() {}

    /**
     * Returns whether the briefing is a seat's. A conversation that is stored is not, since the programs find it again by
     * its directory.
     */
    public static boolean isSeat(Briefing briefing) {
        return briefing.access() != Briefing.Access.WORK && !briefing.resumable();
    }

    /** Returns the folder in which to start the agent. For a seat, it creates an empty one among the conversation's files. */
    public static Path startingFolder(Briefing briefing, ScratchFolder files) {
        if (isSeat(briefing)) {
            markAsRepository(files.path());
            return FileNames.createFolder(files.path().resolve("empty"));
        }
        return briefing.directory().toAbsolutePath();
    }

    /**
     * Makes a folder an empty git repository. The programs look for settings in the folders above their own as far as a
     * repository's root, and would otherwise reach the temporary directory, where anyone can write.
     */
    private static void markAsRepository(Path folder) {
        Path git = folder.resolve(".git");
        try {
            Files.createDirectories(git.resolve("objects"));
            Files.createDirectories(git.resolve("refs"));
            Files.writeString(git.resolve("HEAD"), "ref: refs/heads/main\n");
        } catch (IOException e) {
            throw RoomyxException.cannot("prepare", folder, e);
        }
    }

    /** Returns the briefing's instructions. For an agent that may read, they also say where the project is. */
    public static String instructionsOf(Briefing briefing) {
        if (briefing.access() != Briefing.Access.READ) {
            return briefing.instructions();
        }
        return briefing.instructions() + "\n\nThe files that you may read are in "
                + briefing.directory().toAbsolutePath() + ". Give your tools full paths, also when you search.";
    }
}

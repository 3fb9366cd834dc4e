package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.git.GitExcludes;
import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.report.ReportFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keeps the files of a room that hold copies of source or context out of git and from other users. */
public final class PrivateRoomFiles {

    private final GitExcludes excludes;
    private final Path log;

    /** Refers to the files of a log, which need not exist yet. */
    public PrivateRoomFiles(Path log, Map<String, String> variables) {
        this.excludes = new GitExcludes(new Git(variables));
        this.log = log;
    }

    /** Returns the files of a log that git may have been told to ignore. */
    public static List<Path> of(Path log) {
        return List.of(
                log,
                ReportFile.beside(log),
                SidecarFile.SEATS.of(log),
                SidecarFile.MATERIAL.of(log),
                SidecarFile.TURNS.of(log));
    }

    /** Covers the files that the seats' context is copied to. */
    public void beforeContextIsStored() {
        excludes.require(SidecarFile.SEATS.of(log));
        excludes.require(SidecarFile.TURNS.of(log));
    }

    /** Covers the copy of the reviewed files, and the log and the report, whose findings quote them. */
    public void beforeReviewIsStored() {
        excludes.add(log);
        excludes.add(SidecarFile.SEATS.of(log));
        excludes.add(ReportFile.beside(log));
        excludes.require(SidecarFile.MATERIAL.of(log));
        excludes.require(SidecarFile.TURNS.of(log));
    }

    /** Gives a review that an earlier release may have stored the same protection, as far as git does not track it already. */
    public void protectStoredReview() {
        for (Path file : of(log)) {
            excludes.add(file);
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                restrictToOwner(file);
            }
        }
    }

    /** Makes a file that holds source owner-only. */
    static void restrictToOwner(Path file) {
        try {
            FilePermissions.restrictToOwner(file);
        } catch (IOException e) {
            throw RoomyxException.cannot("protect", file, e);
        }
    }
}

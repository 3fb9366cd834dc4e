package dev.roomyx.workspace;

import dev.roomyx.context.Git;
import dev.roomyx.context.GitExcludes;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.report.ReportFile;
import java.nio.file.Path;
import java.util.Map;

/** Keeps the files of a room that hold copies of source or context out of git. */
public final class PrivateRoomFiles {

    private final GitExcludes excludes;
    private final Path log;

    /** Refers to the files of a log, which need not exist yet. */
    public PrivateRoomFiles(Path log, Map<String, String> variables) {
        this.excludes = new GitExcludes(new Git(variables));
        this.log = log;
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
}

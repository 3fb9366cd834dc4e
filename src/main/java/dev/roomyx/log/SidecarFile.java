package dev.roomyx.log;

import dev.roomyx.platform.files.FileNames;
import java.nio.file.Path;

/** The files that lie beside a log. They go by its real path, so that every symlink to the log finds the same ones. */
public enum SidecarFile {
    /** A cache that may be deleted. */
    INDEX(".idx"),
    /** Owner commands that are not acknowledged yet. */
    COMMANDS(".commands"),
    /** The claim of a dispatcher that is a new process on every turn. */
    CLAIM(".claim"),
    /** Locked by the process that serves the log. */
    SERVE(".serve"),
    /** Locked by the process whose dispatcher is attached. */
    RUN(".run"),
    /** The processes that a run has started. */
    CHILDREN(".children"),
    /** The agents, personas and context of the room's last run. */
    SEATS(".seats"),
    /** What a run is doing, while it runs. */
    PROGRESS(".progress"),
    /** The folder through which outside seats get their turns and hand in replies. */
    TURNS(".turns"),
    /** The text that a review is about, which is needed only to continue it. */
    MATERIAL(".material"),
    /** Asks the run that has the room to stop. */
    STOP(".stop");

    private final String suffix;

    SidecarFile(String suffix) {
        this.suffix = suffix;
    }

    /** Returns what this file's name adds to the log's, such as {@code .idx}. */
    public String suffix() {
        return suffix;
    }

    /** Returns the path of this file for a log. The file need not exist. */
    public Path of(Path log) {
        return FileNames.withSuffix(FileNames.real(log), suffix);
    }
}

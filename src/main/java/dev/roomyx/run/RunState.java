package dev.roomyx.run;

import dev.roomyx.log.SidecarFile;
import dev.roomyx.text.Keyword;
import java.nio.file.Files;
import java.nio.file.Path;

/** Whether anything goes on in a room. */
public enum RunState implements Keyword {
    /** A dispatcher has the room. */
    RUNNING,
    /** Its run has recorded an end. */
    ENDED,
    /** It has had a run, which is gone and has recorded no end. */
    INTERRUPTED,
    /** It has had no run. Someone may be writing its log by hand. */
    IDLE;

    /** Ask whether a room runs before reading whether it has ended, so that a run that ends meanwhile is not taken for dead. */
    public static RunState of(Path log, boolean running, boolean hasEnded) {
        if (running) {
            return RUNNING;
        }
        // A run deletes its progress when it ends. One that is newer than the log was left by a run that began after
        // the last end.
        boolean diedSinceItsEnd = SidecarFile.PROGRESS.of(log).toFile().lastModified()
                > log.toFile().lastModified();
        if (hasEnded && !diedSinceItsEnd) {
            return ENDED;
        }
        return Files.exists(SidecarFile.SEATS.of(log)) ? INTERRUPTED : IDLE;
    }
}

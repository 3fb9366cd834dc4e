package dev.roomyx.registry;

import dev.roomyx.storage.OsLock;
import java.nio.file.Path;

/**
 * The files of a room that an agent has convened, and that a process of its own holds in the background.
 *
 * @param id the room's id, which it keeps however often it is served
 * @param folder holds the files of the last process that was started for it
 */
public record ConvenedRoom(String id, Path log, Path folder) {

    /** What the process is to do. It is removed once the process has started. */
    public Path request() {
        return folder.resolve("request.json");
    }

    /** The process's stdout. */
    public Path output() {
        return folder.resolve("stdout");
    }

    /** The process's stderr, which has the progress. */
    public Path errors() {
        return folder.resolve("stderr");
    }

    /** The error with which the process has ended, if it has. */
    public Path failure() {
        return folder.resolve("failure");
    }

    /** The process keeps this file locked for as long as it runs. */
    public Path lock() {
        return folder.resolve("lock");
    }

    public boolean isRunning() {
        return OsLock.isHeld(lock());
    }
}

package dev.roomyx.platform.process;

import dev.roomyx.error.RoomyxException;

/** Sleeps and handles interrupts for code that polls, without a checked exception. */
public final class Sleeper {

    private Sleeper() {}

    /** Sleeps. An interrupt ends it with a {@link RoomyxException}, and stays set. */
    public static void millis(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /** Keeps the thread's interrupt and turns it into an error that unwinds the caller. */
    public static RoomyxException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new RoomyxException("Interrupted.", cause);
    }
}

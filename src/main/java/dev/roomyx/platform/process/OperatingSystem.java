package dev.roomyx.platform.process;

import dev.roomyx.error.RoomyxException;

/** The families of operating system that roomyx tells apart. */
public enum OperatingSystem {
    WINDOWS,
    MACOS,
    /** Linux, and any other system like it. */
    UNIX;

    private static final OperatingSystem CURRENT = named(System.getProperty("os.name"));

    private static OperatingSystem named(String name) {
        if (name.startsWith("Windows")) {
            return WINDOWS;
        }
        return name.startsWith("Mac") ? MACOS : UNIX;
    }

    /** Returns the system that this process runs on. */
    static OperatingSystem current() {
        return CURRENT;
    }

    /** Only this package may ask, so that the rest of roomyx is the same on every system. */
    static boolean isWindows() {
        return CURRENT == WINDOWS;
    }

    /**
     * Refuses a feature that Windows lacks.
     *
     * @param feature the subject of the error's sentence, such as {@code The host}
     * @throws RoomyxException on Windows
     */
    public static void requireNotWindows(String feature) {
        if (isWindows()) {
            throw new RoomyxException(feature + " does not run on Windows, so use it on Linux, on macOS or in WSL.");
        }
    }
}

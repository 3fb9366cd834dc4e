package dev.roomyx.host.store;

import dev.roomyx.platform.files.ScratchFolder;

/** The native library that SQLite's driver unpacks at its first connection. */
public final class SqliteLibrary {
    private SqliteLibrary() {}

    /** Has it unpacked where it is deleted even after a crash, unless the operator has named a folder. Call this before connecting. */
    public static void useScratchFolder() {
        System.getProperties()
                .putIfAbsent("org.sqlite.tmpdir", ScratchFolder.ofProcess().toString());
    }
}

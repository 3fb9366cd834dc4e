package dev.roomyx.room;

import dev.roomyx.workspace.CommandEnvironment;
import java.net.URI;
import java.nio.file.Path;

/** The two lines with which a room's server says that it is ready. Scripts read them. */
public final class RoomAnnouncement {
    private RoomAnnouncement() {}

    /** Prints them on stdout. */
    public static void print(CommandEnvironment environment, Path log, URI url, String id) {
        environment.print("roomyx serving " + log + " at " + url);
        environment.print("room ID: " + id + " — attach with `roomyx-client --room " + id + "`");
        environment.out().flush();
    }
}

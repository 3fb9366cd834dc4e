package dev.roomyx.mcp;

import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.workspace.RoomService;

/** Starts a server profile from {@link HttpOptions}, as the Java API and {@code roomyx run} give them. */
public final class HttpProfiles {
    private HttpProfiles() {}

    /** A launcher for a profile that serves the rooms of {@code rooms} with these options. */
    public static ProfileLauncher launcher(RoomyxProfile profile, HttpOptions options, RoomService rooms) {
        return ProfileLauncher.isolated(profile)
                .property("server.address", options.host())
                .property("server.port", options.port())
                .bean(options)
                .bean(rooms.workspace())
                .bean(rooms);
    }
}

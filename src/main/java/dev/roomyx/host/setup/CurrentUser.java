package dev.roomyx.host.setup;

import dev.roomyx.agent.Surroundings;
import java.util.Map;

/** The user that this process runs as. */
final class CurrentUser {
    private CurrentUser() {}

    /**
     * Returns the user's numeric id. It asks {@code id}, since JDK 17 gives 0 for a user that has no name.
     *
     * @throws RoomyxException if that program is missing or fails
     */
    static String id(Map<String, String> environment) {
        String path = environment.getOrDefault("PATH", "") + ":/usr/bin:/bin";
        return new Surroundings(Map.of("PATH", path), process -> {})
                .program("id", "It is part of every Unix; put it on PATH.")
                .run("-u")
                .strip();
    }
}

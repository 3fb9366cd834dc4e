package dev.roomyx.client;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Which room the terminal UI shows. With none of these set, it takes the only live room or lets the user pick one.
 *
 * @param room The id of a live room.
 * @param connect The URL of a room's server.
 * @param open A log file to read, with no server.
 * @param archive Lets the user pick a closed room from the history.
 */
@ConfigurationProperties("roomyx.client")
public record ClientProperties(
        @Nullable String room,
        @Nullable String connect,
        @Nullable Path open,
        boolean archive) {}

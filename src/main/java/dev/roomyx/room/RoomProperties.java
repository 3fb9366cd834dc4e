package dev.roomyx.room;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings of the room profile.
 *
 * @param log The room log to serve.
 */
@ConfigurationProperties("roomyx.room")
public record RoomProperties(@Nullable Path log) {}

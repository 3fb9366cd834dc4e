package dev.roomyx.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings of the project that roomyx works in.
 *
 * @param registry The registry of served rooms. By default it is the one in the nearest .roomyx folder.
 * @param config The file that records installed skills. By default it is the one in the nearest .roomyx folder.
 */
@ConfigurationProperties("roomyx")
public record RoomyxProperties(
        @Nullable Path registry, @Nullable Path config) {}

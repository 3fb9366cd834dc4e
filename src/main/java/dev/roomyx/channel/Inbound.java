package dev.roomyx.channel;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message that a channel has admitted.
 *
 * @param id the same each time that the service sends this message
 * @param attributes for its envelope, in order, with names of lower-case letters and underscores
 * @param team the team that is to get it. With none, or one that is dissolved, the dispatcher does.
 */
public record Inbound(
        String id,
        Map<String, String> attributes,
        String text,
        @Nullable String team) {}

package dev.roomyx.channel;

import dev.roomyx.install.Finding;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;
import java.util.List;

/** Makes channels of one kind from the {@code config} of a {@code channels[]} entry. */
public interface ChannelProvider {
    /** Such as {@code builtin:local}, or {@code plugin:<name>}. */
    String id();

    /** Refuses a config that it cannot use, with an {@link InvalidJsonException}. */
    void check(JsonObject config);

    /** Returns at once. A channel that needs a connection makes it, and keeps it up, in the background. */
    Channel open(JsonObject config, ChannelHost host);

    /** Its own checks for {@code roomyx host doctor}, which change nothing. {@code stateFolder} may not exist yet. */
    default List<Finding> examine(JsonObject config, Path stateFolder) {
        return List.of();
    }
}

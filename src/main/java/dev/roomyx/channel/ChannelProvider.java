package dev.roomyx.channel;

import dev.roomyx.install.Finding;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;
import java.util.List;

/**
 * Creates the channels of one chat service. This is the interface that a channel plugin implements.
 *
 * <p>The host finds providers with {@link java.util.ServiceLoader}. An implementation needs a public constructor with
 * no parameters, and a line in {@code META-INF/services/dev.roomyx.channel.ChannelProvider} of a jar in the host's
 * {@code plugins} folder. One provider serves every dispatcher that names it, each with at most one channel.
 */
public interface ChannelProvider {
    /**
     * Returns the name by which the {@code provider} of a {@code channels[]} entry selects this provider:
     * {@code plugin:<name>} for a plugin, and {@code builtin:<name>} for those that come with roomyx.
     */
    String id();

    /**
     * Validates a channel's settings. It is called whenever the host's configuration is read, also by commands that
     * open no channel, so it should be quick and have no side effects.
     *
     * @param config the {@code config} of the {@code channels[]} entry, or an empty object if it has none
     * @throws InvalidJsonException if the settings cannot be used, as the accessors of {@link JsonObject} throw it
     */
    void check(JsonObject config);

    /**
     * Opens a channel for one dispatcher, and returns at once. A channel that needs a connection makes it, and keeps it
     * up, in the background, and reports trouble through {@link Channel#problem()}.
     *
     * <p>If this throws, the dispatcher runs with its other channels, and the host's status shows the cause.
     *
     * @param config settings that {@link #check} has accepted
     * @param host takes the channel's incoming messages, and stores its state
     */
    Channel open(JsonObject config, ChannelHost host);

    /**
     * Runs this provider's checks for {@code roomyx host doctor}, such as whether the credentials work. They must
     * change nothing, and should report a problem as a finding and not throw.
     *
     * <p>While no host runs, the doctor also opens a plugin's channel and closes it at once. That channel gets a copy of
     * the state folder and empty records, and {@link ChannelHost#deliver} throws.
     *
     * @param config settings that {@link #check} has accepted
     * @param stateFolder the path of {@link ChannelHost#stateFolder()}, which may not exist yet
     * @return the findings, of which there are none by default
     */
    default List<Finding> examine(JsonObject config, Path stateFolder) {
        return List.of();
    }
}

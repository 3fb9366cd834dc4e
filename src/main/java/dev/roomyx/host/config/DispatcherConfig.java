package dev.roomyx.host.config;

import dev.roomyx.channel.ChannelProvider;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;
import java.util.List;

/**
 * One checked entry of {@code dispatchers[]}.
 *
 * @param enabled whether it starts with the host
 * @param runtime an id from {@code agents[]}
 * @param skillRoots folders with skills that it gets beside the bundled ones
 */
public record DispatcherConfig(
        String id, Path cwd, boolean enabled, String runtime, List<ChannelConfig> channels, List<Path> skillRoots) {

    /** One entry of its {@code channels[]}. */
    public record ChannelConfig(String id, ChannelProvider provider, JsonObject config) {
        /** Leaves the config out, which may hold secrets. */
        @Override
        public String toString() {
            return id;
        }
    }
}

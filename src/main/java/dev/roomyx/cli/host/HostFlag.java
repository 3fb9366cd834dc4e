package dev.roomyx.cli.host;

import dev.roomyx.cli.binding.SharedFlags;
import dev.roomyx.host.HostProperties;
import dev.roomyx.host.client.HostClient;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The {@code --config} option, which every {@code host} command has. */
@SharedFlags
public record HostFlag(
        @Option(description = "The host's config. Default: config.json in ~/.roomyx/host, or in ROOMYX_HOST_ROOT.")
        @Nullable
        Path config) {
    /** The host's folder and config, from this option, the environment or the defaults. */
    public HostRoot root(CommandEnvironment environment) {
        return new HostProperties(null, config).locate(environment);
    }

    HostConfig load(CommandEnvironment environment) {
        return HostConfig.load(root(environment), environment.home(), environment.variables());
    }

    HostClient client(CommandEnvironment environment) {
        return new HostClient(root(environment));
    }
}

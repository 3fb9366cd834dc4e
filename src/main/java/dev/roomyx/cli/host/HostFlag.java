package dev.roomyx.cli.host;

import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flag of every {@code host} command. */
public record HostFlag(
        @Option(description = "The host's config. Default: config.json in ~/.roomyx/host, or in ROOMYX_HOST_ROOT.")
        @Nullable
        Path config) {
    public HostRoot root(CommandEnvironment environment) {
        String named = environment.variable(HostRoot.ROOT_VARIABLE);
        String inherited = environment.variable(HostRoot.CONFIG_VARIABLE);
        Path directory = named != null
                ? environment.resolve(named)
                : ProjectLayout.in(environment.home()).directory().resolve("host");
        return new HostRoot(
                directory,
                config != null
                        ? config
                        : inherited != null ? environment.resolve(inherited) : directory.resolve("config.json"));
    }

    HostConfig load(CommandEnvironment environment) {
        return HostConfig.load(root(environment), environment.home(), environment.variables());
    }

    HostClient client(CommandEnvironment environment) {
        return new HostClient(root(environment));
    }
}

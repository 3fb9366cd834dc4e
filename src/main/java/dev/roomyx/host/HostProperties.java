package dev.roomyx.host;

import dev.roomyx.host.config.HostRoot;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Where the host keeps its files.
 *
 * @param root The host's folder. By default it is ROOMYX_HOST_ROOT, or .roomyx/host in the home folder.
 * @param config The host's config. By default it is config.json in the root.
 */
@ConfigurationProperties("roomyx.host")
public record HostProperties(@Nullable Path root, @Nullable Path config) {

    /** The host's files, with the defaults filled in. */
    public HostRoot locate(CommandEnvironment environment) {
        Path inHome = ProjectLayout.in(environment.home()).directory().resolve("host");
        Path directory = choose(root, HostRoot.ROOT_VARIABLE, inHome, environment);
        return new HostRoot(
                directory, choose(config, HostRoot.CONFIG_VARIABLE, directory.resolve("config.json"), environment));
    }

    private static Path choose(@Nullable Path setting, String variable, Path fallback, CommandEnvironment environment) {
        String named = setting != null ? setting.toString() : environment.variable(variable);
        return named != null ? environment.resolve(named) : fallback;
    }
}

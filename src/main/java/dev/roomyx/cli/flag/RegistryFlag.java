package dev.roomyx.cli.flag;

import dev.roomyx.cli.binding.SharedFlags;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.run.LogFolder;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flag of every command that consults the registry. */
@SharedFlags
public record RegistryFlag(
        @Option(
                description =
                        "The file that lists a project's live rooms. Default: .roomyx/rooms/registry.json in the project.")
        @Nullable
        Path registry) {
    public Workspace workspace(CommandEnvironment environment) {
        return environment.workspace(registry);
    }

    /** The rooms of this registry's project. */
    public RoomService rooms(CommandEnvironment environment) {
        return new RoomService(workspace(environment));
    }

    /** The room with this log. A file that is no log is refused, and damaged lines are warned of. */
    public Room open(CommandEnvironment environment, Path log) {
        return environment.open(rooms(environment), log);
    }

    /** Sets the property that the flag stands for. */
    public void applyTo(ProfileLauncher launcher) {
        launcher.property("roomyx.registry", registry);
    }

    /** For finding rooms. Outside any project it names the home folder's registry, where {@code ask} puts its rooms then. */
    public RegistryFlag orWhereAskRegisters(CommandEnvironment environment) {
        if (registry != null) {
            return this;
        }
        return new RegistryFlag(new LogFolder(environment).registry());
    }
}

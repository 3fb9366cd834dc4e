package dev.roomyx.cli.server;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.ProfileFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.room.AppendCommand;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code serve}: starts the {@code room} profile. */
public final class ServeCommand {
    /** The same flags under {@code java -jar}, where the log is a flag too. */
    public record Flags(
            @Option(description = AppendCommand.LOG) @LogOrId @Nullable
            Path log,

            HttpFlags http,
            RegistryFlag registry) implements ProfileFlags {
        @Override
        public void applyTo(ProfileLauncher launcher) {
            launcher.property("roomyx.room.log", log);
            http.applyTo(launcher);
            registry.applyTo(launcher);
        }
    }

    private final CommandEnvironment environment;

    ServeCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "serve",
            description = "Serve one room over MCP, until interrupted.",
            help = "Others can then read and steer it. ask, review and run serve their rooms by themselves.")
    @CommandHelp(
            examples = {"roomyx serve last --port 0"},
            commonFlags = {"--port"})
    void serve(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            HttpFlags http,
            RegistryFlag registry) {
        new Flags(log, http, registry).run(ProfileLauncher.isolated(RoomyxProfile.ROOM), environment);
    }
}

package dev.roomyx.cli.server;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.ProfileFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code client}: starts the {@code client} profile. */
public final class ClientCommand {
    /** Which room to show. */
    public record Flags(
            @Option(
                    description =
                            "The room: `last` for the latest, its id, or its log file. One that is not live is read from its log.")
            @LogOrId
            @Nullable
            String room,

            @Option(description = "The URL of a room's server.") @Nullable
            String connect,

            @Option(description = "Read a room from its log, with no server.") @LogOrId @Nullable
            Path open,

            @Option(description = "Pick a closed room from the history.")
            boolean archive,

            RegistryFlag registry)
            implements ProfileFlags {
        @Override
        public void applyTo(ProfileLauncher launcher) {
            launcher.property("roomyx.client.room", room)
                    .property("roomyx.client.connect", connect)
                    .property("roomyx.client.open", open)
                    .property("roomyx.client.archive", archive);
            registry.applyTo(launcher);
        }
    }

    private final CommandEnvironment environment;

    ClientCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "client",
            description = "Watch and steer a room in the terminal.",
            help = "With no flag it attaches to the only live room, or lets you pick one. Press ? inside for the keys.")
    @CommandHelp(examples = {"roomyx client", "roomyx client --room last"})
    void client(Flags flags) {
        RegistryFlag registry = flags.registry().orWhereAskRegisters(environment);
        new Flags(flags.room(), flags.connect(), flags.open(), flags.archive(), registry)
                .run(ProfileLauncher.isolated(RoomyxProfile.CLIENT), environment);
    }
}

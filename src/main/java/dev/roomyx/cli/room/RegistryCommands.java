package dev.roomyx.cli.room;

import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.registry.Sighting;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The command {@code rooms list}, which shows a project's servers. */
public final class RegistryCommands {

    private final CommandEnvironment environment;

    RegistryCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"rooms", "list"},
            description = "List the rooms that are live, with their addresses.",
            help = "A room is live while its MCP server runs. `roomyx rooms history` lists the others.")
    void list(@Option(description = "Print JSON.") boolean json, RegistryFlag registry) {
        List<Sighting> rooms =
                registry.orWhereAskRegisters(environment).rooms(environment).registered();
        if (json) {
            environment.printJson(rooms);
            return;
        }
        if (rooms.isEmpty()) {
            environment.print("No live rooms.");
        }
        for (Sighting room : rooms) {
            RoomEntry entry = room.entry();
            String line = entry.id() + "  port=" + entry.port() + "  log=" + entry.logPath() + "  started="
                    + entry.startedAt();
            if (!room.isConfirmed()) {
                line += "  did not answer — still registered";
            }
            environment.print(SafeText.line(line));
        }
    }
}

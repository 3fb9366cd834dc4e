package dev.roomyx.cli.room;

import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.registry.ClosedRoom;
import dev.roomyx.registry.History;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.registry.Sighting;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that list a project's rooms. */
public final class RegistryCommands {

    private final CommandEnvironment environment;

    RegistryCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"rooms", "list"},
            description = "List the rooms that are being served.")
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

    @Command(
            name = {"rooms", "history"},
            description = "List the rooms that have closed, newest first.")
    public void history(@Option(description = "Print JSON.") boolean json, RegistryFlag registry) {
        History history =
                registry.orWhereAskRegisters(environment).rooms(environment).history();
        if (json) {
            environment.printJson(history.rooms());
        } else if (history.rooms().isEmpty()) {
            environment.print("No closed rooms recorded yet.");
        } else {
            history.rooms().forEach(this::print);
        }
        if (history.skippedLines() > 0) {
            String skipped = "Skipped " + Numbers.count(history.skippedLines(), "unreadable line") + " of the history.";
            if (json) {
                environment.note(skipped);
            } else {
                environment.print(skipped);
            }
        }
    }

    private void print(ClosedRoom room) {
        environment.print(SafeText.line(room.id() + "  closed=" + Timestamps.toTheMinute(room.closedAt())
                + "  messages=" + room.messages() + "  participants=" + room.participants() + "  " + room.title()));
        environment.print(
                "    " + SafeText.line(room.logPath()) + (room.logExists() ? "" : "  (log no longer at this path)"));
    }
}

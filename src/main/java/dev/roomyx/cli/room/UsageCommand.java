package dev.roomyx.cli.room;

import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.log.Spending;
import dev.roomyx.run.history.KnownRoom;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.run.history.UsageReport;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.ArrayList;
import java.util.List;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The {@code usage} command. */
public final class UsageCommand {
    private final CommandEnvironment environment;

    UsageCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "usage",
            description = "Show the tokens and cost of your rooms, by model and month.",
            help =
                    "It adds up the logs of every project, so a room that was deleted does not count. A cost is known if the agent reports one, or has a price in the config.")
    void usage(@Option(description = "Print JSON.") boolean json, RegistryFlag registry) {
        RoomFinder finder = RoomFinder.of(environment, registry.registry());
        RoomLogService logs = registry.workspace(environment).logs();
        UsageReport report = new UsageReport();
        for (KnownRoom room : RoomFinder.newestFirst(finder.all())) {
            try {
                report.add(logs.open(room.log()));
            } catch (RoomyxException unreadable) {
                environment.note("Warning: the room " + room.id() + " is not counted. " + unreadable.getMessage());
            }
        }
        if (json) {
            environment.printJson(report);
        } else if (report.groups().isEmpty()) {
            environment.print("No room has called a model yet.");
        } else {
            printTable(report);
        }
    }

    private void printTable(UsageReport report) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("MONTH", "MODEL", "CALLS", "TOKENS", "COST"));
        report.groups().forEach((group, used) -> rows.add(row(group.month(), group.model(), used)));
        rows.add(row("Total", "", report.total()));
        environment.out().print(DisplayWidth.table(rows));
    }

    private static List<String> row(String month, String model, Spending used) {
        return List.of(
                month, SafeText.line(model), Long.toString(used.calls()), used.describeTokens(), used.describeCost());
    }
}

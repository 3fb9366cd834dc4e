package dev.roomyx.cli.room;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.registry.ClosedRoom;
import dev.roomyx.run.RunState;
import dev.roomyx.run.history.KnownRoom;
import dev.roomyx.run.history.ListedRoom;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.run.history.RoomHistory;
import dev.roomyx.run.history.RoomSummary;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands {@code rooms history} and {@code rooms search}. */
public final class HistoryCommands {
    private static final int MAX_TEXT_CHARS = 160;

    /** Which rooms to list, and how. */
    public record Flags(
            @Option(description = "Cover the rooms of every project.")
            boolean all,

            @Option(description = "Print JSON.") boolean json,
            RegistryFlag registry) {

        RoomFinder finder(CommandEnvironment environment) {
            return RoomFinder.of(environment, registry.registry());
        }

        List<KnownRoom> roomsOf(RoomFinder finder) {
            if (all) {
                return finder.all();
            }
            return registry.registry() == null ? finder.inProject() : finder.inRegistry();
        }
    }

    private final CommandEnvironment environment;

    HistoryCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"rooms", "history"},
            description = "List your past rooms, with their outcome and cost.",
            help = "The newest comes first.")
    public void history(Flags flags) {
        long skippedLines = flags.registry()
                .orWhereAskRegisters(environment)
                .rooms(environment)
                .history()
                .skippedLines();
        RoomFinder finder = flags.finder(environment);
        List<KnownRoom> rooms = flags.roomsOf(finder);
        print(new RoomHistory(finder).closed(rooms, Long.MAX_VALUE), flags, "No closed rooms recorded yet.");
        if (skippedLines > 0) {
            Consumer<String> printer = flags.json() ? environment::note : environment::print;
            printer.accept("Skipped " + Numbers.count(skippedLines, "unreadable line") + " of the history.");
        }
        List<String> deleted =
                rooms.stream().filter(KnownRoom::isDeleted).map(KnownRoom::id).toList();
        if (!deleted.isEmpty()) {
            environment.note("Left out, since the log is gone: " + SafeText.abridge(deleted)
                    + ". `roomyx room delete <id>` removes what remains of a room.");
        }
    }

    @Command(
            name = {"rooms", "search"},
            description = "List the rooms that have all of these words.",
            help =
                    "It looks in the question, the answer, every option and the follow-ups. Case and accents make no difference, and a part of a word is enough.")
    @CommandHelp(examples = {"roomyx rooms search job queue"})
    void search(@Argument(index = 0, description = "The words to look for.") List<String> words, Flags flags) {
        String search = String.join(" ", words);
        if (search.isBlank()) {
            throw new RoomyxException("Give at least one word to look for.");
        }
        RoomFinder finder = flags.finder(environment);
        print(
                new RoomHistory(finder).search(flags.roomsOf(finder), search),
                flags,
                flags.all()
                        ? "No room has all of these words."
                        : "No room of this project has all of these words. --all searches every project.");
    }

    private void print(List<ListedRoom> rooms, Flags flags, String whenEmpty) {
        if (flags.json()) {
            environment.printJson(rooms);
            return;
        }
        if (rooms.isEmpty()) {
            environment.print(whenEmpty);
        }
        for (ListedRoom room : rooms) {
            RoomSummary summary = room.summary();
            if (summary == null || room.state() == RunState.IDLE) {
                printServed(room.closing());
            } else {
                printHeading(room.closing());
            }
            if (summary != null
                    && (room.state() != RunState.IDLE
                            || !summary.result().title().isEmpty())) {
                printDetail(describeOutcome(summary, room.state()));
            }
            if (flags.all() && room.project() != null) {
                printDetail("in " + room.project());
            }
        }
    }

    private void printHeading(ClosedRoom room) {
        environment.print(SafeText.line(room.id() + "  " + Timestamps.toTheMinute(room.closedAt()) + "  "
                + SafeText.excerpt(room.title(), MAX_TEXT_CHARS)));
    }

    /** Prints a room that had no run as the npm package does, whose users' scripts read these lines. */
    private void printServed(ClosedRoom room) {
        environment.print(SafeText.line(room.id() + "  closed=" + Timestamps.toTheMinute(room.closedAt())
                + "  messages=" + room.messages() + "  participants=" + room.participants() + "  " + room.title()));
        printDetail(room.logPath() + (room.logExists() ? "" : "  (log no longer at this path)"));
    }

    private static String describeOutcome(RoomSummary summary, RunState state) {
        String title = SafeText.excerpt(summary.result().title(), MAX_TEXT_CHARS);
        String outcome = summary.outcome(state) + (title.isEmpty() ? "" : ": " + title);
        return summary.usage().calls() == 0
                ? outcome
                : outcome + " (" + summary.usage().describe() + ")";
    }

    private void printDetail(String text) {
        environment.print("    " + SafeText.line(text));
    }
}

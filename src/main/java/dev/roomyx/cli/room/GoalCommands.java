package dev.roomyx.cli.room;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.ClaimTokenFlag;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.flag.ThresholdFlags;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Change;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Goal;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands {@code room new} and {@code room edit}, which set a room's goal and roster. */
public final class GoalCommands {
    static final String ROSTER = "The participants, as id:Name,id:Name. Write \\, for a comma in a name.";

    private final CommandEnvironment environment;

    GoalCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "new"},
            description = "Create an empty room, whose messages you append yourself.",
            help = "ask, review and run create their own.")
    @CommandHelp(examples = {"roomyx room new queue.jsonl --goal \"Pick a job queue\" --roster ann:Ann,bo:Bo"})
    void create(
            @Argument(index = 0, description = "Where to write the log. It must not exist.") String path,
            @Option(required = true, description = "What the room is to decide.") String goal,
            @Option(description = ROSTER) @Nullable String roster,
            ThresholdFlags threshold) {
        List<Person> people = roster == null ? List.of() : Roster.parse(roster);
        Room room = new RoomService(environment.workspace(null))
                .create(environment.resolve(path), threshold.edit(goal), people);
        environment.print("Created " + room.log().path());
        environment.print("serve it with `roomyx serve " + path + "`");
    }

    @Command(
            name = {"room", "edit"},
            description = "Change a room's goal, its scoring or its participants.",
            help =
                    "A change of the goal, the criteria or the scale voids the scores and votes given so far. Moving only the pass mark, the fail mark or the quorum keeps them.")
    @CommandHelp(
            examples = {"roomyx room edit last --pass 70"},
            commonFlags = {"--goal", "--criteria", "--pass", "--add"})
    void edit(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(description = "The new goal.") @Nullable String goal,
            ThresholdFlags threshold,
            @Option(description = "Newcomers, as id:Name,id:Name.") @Nullable String add,
            @Option(description = "What the edit's message says. Default: the changes.") @Nullable String body,
            ClaimTokenFlag tokenFlag,
            RegistryFlag registry) {
        GoalEdit edit = threshold.edit(goal);
        List<Person> newcomers = add == null ? List.of() : Roster.parse(add);
        if (edit.isEmpty() && newcomers.isEmpty()) {
            throw new RoomyxException(
                    "Nothing to edit. Give --goal, --criteria, --pass, --fail, --max, --quorum or --add.");
        }
        Room room = registry.open(environment, log);
        try (LogWriter writer = room.workspace().guard().lock(room.log(), tokenFlag.token(environment))) {
            RoomState state = writer.log().state();
            List<Draft> drafts = new ArrayList<>();
            if (!edit.isEmpty()) {
                Goal edited = edit.applyTo(
                        state.goal(), state.roster().with(newcomers).size());
                drafts.add(draft(new Change.NewGoal(edited), requireNonNullElse(body, "Changed " + edit.describe())));
            }
            if (!newcomers.isEmpty()) {
                state.roster().checkAbsent(newcomers);
                String names = newcomers.stream().map(Person::name).collect(joining(", "));
                drafts.add(draft(new Change.Newcomers(newcomers), requireNonNullElse(body, "Added " + names)));
            }
            AppendCommand.report(environment, writer.append(drafts));
        }
    }

    private static Draft draft(Change change, String body) {
        return Draft.of(Roster.OWNER, body).kind(change.kind()).change(change);
    }
}

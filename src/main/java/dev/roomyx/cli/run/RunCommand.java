package dev.roomyx.cli.run;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.flag.ThresholdFlags;
import dev.roomyx.cli.room.AppendCommand;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.report.AnswerMarkdown;
import dev.roomyx.report.TokenUse;
import dev.roomyx.report.VerdictTable;
import dev.roomyx.run.AnswerResult;
import dev.roomyx.run.NewRoom;
import dev.roomyx.run.QuestionOpening;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunService;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code run}: holds the debate of a log that the user names. */
public final class RunCommand {
    static final int NO_DECISION = 2;

    private final CommandEnvironment environment;

    RunCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "run",
            description = "Have agents debate for several rounds, until they agree.",
            help =
                    "Each agent has a seat in a room. They propose candidates, challenge and score them, and vote. It creates the room's log if there is none. Otherwise it goes on with the agents, personas, context and bounds of the last run, unless flags name others. The exit code is 0 if the seats agree or you accept a candidate, 2 if there is no decision, and 1 on an error.")
    @CommandHelp(
            examples = {
                "roomyx run queue.jsonl --goal \"Pick a job queue\" --agent codex",
                "roomyx run queue.jsonl --max-rounds 5"
            },
            commonFlags = {"--goal", "--roster", "--agent", "--context", "--max-rounds", "--max-cost", "--dry-run"})
    int run(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(description = "What a new room is to decide.") @Nullable String goal,
            @Option(description = RunFlags.ROSTER) @Nullable String roster,
            ThresholdFlags bar,
            RunFlags flags,
            @Option(description = "Print a line a turn instead of opening the terminal UI.") boolean noTui,
            @Option(description = "With --dry-run: print JSON.") boolean json,
            HttpFlags http,
            RegistryFlag registry) {
        if (json && !flags.dryRun()) {
            throw new RoomyxException("--json needs --dry-run. `roomyx room answer --json` prints a room's result.");
        }
        RoomService rooms = registry.rooms(environment);
        RunService runs = RunCommands.service(environment, rooms);
        Room existing =
                Files.exists(log) ? RunCommands.openExisting(environment, rooms, log, bar.edit(goal), roster) : null;
        if (existing != null) {
            RunCommands.requireFormat(existing, RunFormat.DEBATE);
        } else if (goal == null) {
            throw new RoomyxException("There is no such log yet, so --goal is required.");
        }
        SpendingPrompt spending = new SpendingPrompt(environment);
        RunChoices choices = flags.read(environment, false, spending::leaveOut);
        Supplier<NewRoom> request = () -> NewRoom.of(QuestionOpening.debating(bar.edit(goal)), choices)
                .withRoster(RunCommands.people(roster))
                .at(log);
        if (flags.dryRun()) {
            return spending.printDryRun(
                    existing != null ? runs.preview(existing, choices) : runs.preview(request.get()), json);
        }
        ForegroundLauncher launcher =
                ForegroundLauncher.announcing(environment, rooms, http, environment.terminal() && !noTui);
        return hold(spending.start(
                choices,
                chosen -> existing != null
                        ? runs.resume(existing, chosen, launcher)
                        : runs.start(request.get().with(chosen), launcher)));
    }

    private int hold(ForegroundRun run) {
        StopReason reason = run.hold();

        Answer answer = Answer.of(run.room().log());
        conclude(run, reason, answer);
        return reason.isDecision() || answer.outcome() == AnswerOutcome.CHOSEN ? 0 : NO_DECISION;
    }

    private void conclude(ForegroundRun run, StopReason reason, Answer answer) {
        Room room = run.room();
        environment.print("\n" + AnswerMarkdown.of(answer));
        try (LogSnapshot log = room.log().snapshot()) {
            Verdict bestFirst = new Verdict(answer.verdict().ranked());
            environment.print(reason.sentence() + "\n" + VerdictTable.of(bestFirst, log) + "\n"
                    + TokenUse.table(TokenUse.of(log)));
            environment.print(new NextCommandHints(answer, log, room.id(), run.maxRounds()).afterRun(reason));
        }
        environment.print("Report: " + new AnswerResult(room.log(), answer).saveReport(environment.clock()));
    }
}

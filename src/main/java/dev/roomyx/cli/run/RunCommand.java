package dev.roomyx.cli.run;

import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.flag.ThresholdFlags;
import dev.roomyx.cli.room.AppendCommand;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.Outcome;
import dev.roomyx.debate.format.Formats;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.report.AnswerMarkdown;
import dev.roomyx.report.TokenUse;
import dev.roomyx.report.VerdictTable;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.run.RoomResult;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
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
            description = "Seat real agents in a room, and hold their debate to a verdict.",
            help =
                    "It creates the log if there is none, and otherwise continues it, with the agents, personas and context of its last run unless flags name others. Without --agent it takes the agent CLIs on PATH in turn. The exit code is 0 if the goal is met or you accept a candidate, 2 if there is no decision, and 1 on an error.")
    int run(
            @Argument(index = 0, description = AppendCommand.LOG) Path log,
            @Option(description = "What a new room is to decide.") @Nullable String goal,
            @Option(description = RunFlags.ROSTER) @Nullable String roster,
            ThresholdFlags bar,
            RunFlags.Casting casting,
            RunFlags.Limits bounds,
            @Option(description = "Print a line a turn instead of opening the terminal UI.") boolean noTui,
            HttpFlags http,
            RegistryFlag registry) {
        RoomService rooms = registry.rooms(environment);
        RunSession session = new RunSession(
                environment,
                rooms,
                new RunSession.RoomFlags(log, bar.edit(goal), roster),
                bounds,
                ProjectSettings.current(environment));
        session.requireDebate();
        ActiveRun.Setup setup = session.setUp(Formats.full(), session.settings(casting));
        HttpOptions options = http.options(rooms.workspace());
        Room room = session.openRoom();
        ProgressPrinter.Display display = new ProgressPrinter.Display(false, environment.terminal() && !noTui);
        StopReason reason = new ForegroundRun(environment, rooms).hold(room, setup, options, display, () -> {});

        Answer answer = Answer.of(room.log());
        conclude(session, room, reason, answer);
        return reason.isDecision() || answer.outcome() == Outcome.CHOSEN ? 0 : NO_DECISION;
    }

    private void conclude(RunSession session, Room room, StopReason reason, Answer answer) {
        environment.print("\n" + AnswerMarkdown.of(answer));
        try (LogSnapshot log = room.log().snapshot()) {
            Verdict bestFirst = new Verdict(answer.verdict().ranked());
            environment.print(reason.sentence() + "\n" + VerdictTable.of(bestFirst, log) + "\n"
                    + TokenUse.table(TokenUse.of(log)));
            environment.print(new NextCommandHints(answer, log, session.defaultRounds(), environment).afterRun(reason));
        }
        environment.print("Report: "
                + RoomResult.of(room.log()).saveReport(room.workspace().clock()));
    }
}

package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNull;

import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.format.Formats;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.Severity;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialFile;
import dev.roomyx.review.result.ReviewOutput;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.review.result.ReviewText;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.OpeningMessages;
import dev.roomyx.run.PrivateRoomFiles;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunFormat;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code review}: has several agents review a change, and prints their findings. Only the result goes to stdout. */
public final class ReviewCommand {

    private static final int INCOMPLETE = 1;
    private static final int FAILED_ON_A_FINDING = 2;

    /** A review has no winner to back. With this quorum it goes on as long as two seats work. */
    private static final long QUORUM = 1;

    private final CommandEnvironment environment;

    ReviewCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "review",
            description = "Have agents review a change or a document, and check each other's findings.",
            help =
                    "With no argument it reviews this branch and the working tree against the default branch. The result goes to stdout, and progress to stderr. The exit code is 0, or 2 if a confirmed finding reaches --fail-on. It is 1 on an error, or if a part lacks two readers or a finding a vote. With --fail-on it is also 1 if changed source could not be read, or a finding of that severity has no place.")
    int review(
            @Argument(
                            index = 0,
                            defaultValue = ParameterSpec.OPTIONAL,
                            description =
                                    "Files or folders to review whole. With --branch, --staged or --diff, the only ones to look at.")
                    List<String> paths,
            ReviewFlags flags,
            @Option(
                            description =
                                    "The reviewers, as id:Name,id:Name. Default: one each for correctness, security, and tests and design.")
                    @Nullable
                    String roster,
            RunFlags.Casting casting,
            RunFlags.Limits bounds,
            @Option(description = "Open no terminal UI, even with --watch.") boolean noTui,
            WebFlags web,
            HttpFlags http,
            RegistryFlag registry) {
        flags.check(paths, environment);
        ReviewOutput output = flags.output();
        Severity failingSeverity = flags.failingSeverity();
        LogFolder folder = new LogFolder(environment);
        RoomService rooms = registry.orWhereAskRegisters(environment).rooms(environment);

        Path named = namedLog(flags, folder, rooms);
        Material material =
                flags.continues() ? storedMaterial(rooms.open(requireNonNull(named))) : flags.read(paths, environment);
        String goal = "Review " + material.subject();
        if (material.isEmpty() && !flags.continues()) {
            ReviewResult nothing =
                    ReviewResult.ofNothing(goal, material.leftOut()).atGate(failingSeverity);
            environment.out().print(output.render(nothing));
            return exitCodeOf(nothing);
        }

        Path log = named != null ? named : folder.newLog(goal, environment.clock());
        GoalEdit edit = new GoalEdit(goal, flags.focus(), null, null, null, QUORUM);
        RunSession session = new RunSession(
                environment,
                rooms,
                new RunSession.RoomFlags(log, edit, roster, AgentSeatFactory.REVIEW_ROSTER),
                bounds,
                ProjectSettings.before(material.base(), environment));
        ActiveRun.Setup setup = session.setUp(Formats.review(material), session.settingsWithAnyAgent(casting));
        HttpOptions options = session.guardedServer(http);
        PrivateRoomFiles files = new PrivateRoomFiles(log, environment.variables());
        if (flags.continues()) {
            files.protectStoredReview();
        } else {
            files.beforeReviewIsStored();
        }
        Room room = session.openRoom();
        if (!flags.continues()) {
            startOrResume(room, material);
        }
        announce(room, material, flags.continues());
        ProgressPrinter.Display display = new ProgressPrinter.Display(true, flags.watch() && !noTui);
        return web.around(environment, show -> {
            show.accept(room);
            StopReason reason = new ForegroundRun(environment, rooms).hold(room, setup, options, display, () -> {});
            return report(room, reason, output, failingSeverity);
        });
    }

    /** Returns the log that the flags name or imply, or {@code null} for a new one. A branch cannot slip in a log of its own. */
    private @Nullable Path namedLog(ReviewFlags flags, LogFolder folder, RoomService rooms) {
        Path named = flags.log();
        if (flags.continues() && named == null) {
            return folder.latestLog(
                    rooms, environment, log -> RunFormat.planOf(rooms.open(log).log()) != null && !isTracked(log));
        }
        if (!flags.continues() && named != null && Files.exists(named) && isTracked(named)) {
            throw new RoomyxException(
                    "git tracks " + environment.shellWord(named)
                            + ", so it may have come with the change under review. Name a new log, or add --continue if it is your own.");
        }
        return named;
    }

    private boolean isTracked(Path log) {
        Path root = Git.workingTreeOf(FileNames.real(environment.workingDirectory()));
        return root != null && new Git(environment.variables()).tracks(root, log);
    }

    /** Prints the result, and returns the exit code. */
    private int report(Room room, StopReason reason, ReviewOutput output, @Nullable Severity failingSeverity) {

        ReviewResult result = requireNonNull(ReviewResult.of(room.log())).atGate(failingSeverity);
        environment.note(reason.sentence() + "\n");
        environment.out().print(output.render(result));
        environment.out().flush();
        conclude(room, result, output);
        return exitCodeOf(result);
    }

    private static int exitCodeOf(ReviewResult result) {
        Severity gate = result.gate();
        if (!result.isFinished()) {
            return INCOMPLETE;
        }
        if (gate == null) {
            return 0;
        }
        if (result.hasConfirmed(gate)) {
            return FAILED_ON_A_FINDING;
        }
        return result.isComplete() ? 0 : INCOMPLETE;
    }

    private static Material storedMaterial(Room room) {
        ReviewPlan plan = RunFormat.planOf(room.log());
        if (plan == null) {
            throw new RoomyxException(room.log().path() + " is not a review.");
        }
        return new MaterialFile(room.log().path()).read(plan);
    }

    /** Repeating the command that started a review continues it, but only while the text is the same. */
    private void startOrResume(Room room, Material material) {
        ReviewPlan stored = RunFormat.planOf(room.log());
        if (stored == null) {
            OpeningMessages.startReview(room, material);
        } else if (!stored.coversTheSameAs(material.plan())) {
            throw new RoomyxException(room.log().path()
                    + " holds a review of other text. Name a new log, or use --continue to go on with that review.");
        }
    }

    private void announce(Room room, Material material, boolean continues) {
        ReviewPlan plan = material.plan();
        String asItWas =
                continues ? " This is the text as it was when the review began, without any later change." : "";
        environment.note(
                SafeText.line("Reviewing " + material.subject() + ": " + Numbers.count(plan.fileCount(), "file")
                        + " in " + Numbers.count(plan.parts().size(), "part") + "." + asItWas));
        environment.note("Log: " + environment.shellWord(room.log().path()));
    }

    private void conclude(Room room, ReviewResult result, ReviewOutput output) {
        String log = environment.shellWord(room.log().path());
        if (output == ReviewOutput.JSON || output == ReviewOutput.SARIF) {
            environment.note(ReviewText.summary(result));
            ReviewText.warnings(result).forEach(warning -> environment.note(SafeText.line(warning)));
        }
        environment.note("\nTo go on:");
        if (!result.coverage().missed().isEmpty()) {
            Severity gate = result.gate();
            environment.note("  Ask for what is missing: roomyx review --continue --log " + log
                    + (gate == null ? "" : " --fail-on " + gate.word()));
        }
        if (!result.findings().isEmpty() || !result.unplaced().isEmpty()) {
            environment.note("  Dismiss a finding: roomyx room steer " + log + " veto \"<why>\" --target <seq>");
        }
        environment.note("  Ask a follow-up: roomyx ask --continue --log " + log + " \"<question>\"");
        environment.note("Report: "
                + RoomResult.of(room.log()).saveReport(room.workspace().clock()));
    }
}

package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.debate.StopReason;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Severity;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.review.result.ReviewOutput;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.review.result.ReviewText;
import dev.roomyx.run.NewRoom;
import dev.roomyx.run.ReviewOpening;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunInputs;
import dev.roomyx.run.RunPreview;
import dev.roomyx.run.RunService;
import dev.roomyx.run.history.RoomFinder;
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

    private final CommandEnvironment environment;

    ReviewCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "review",
            description = "Have several agents review a change or a document.",
            help =
                    "Each has a seat in a room, and they vote on each other's findings. With no argument it reviews this branch and the working tree against the default branch. The result goes to stdout, and progress to stderr. The exit code is 0, or 2 if a confirmed finding reaches --fail-on. It is 1 on an error, if a part was not read by two seats, or if a finding got no vote. With --fail-on it is also 1 if changed source could not be read, or if the lines of so severe a finding were not found.")
    @CommandHelp(
            examples = {
                "roomyx review",
                "roomyx review --staged --focus \"error handling\"",
                "roomyx review --pr 123 --post --fail-on high"
            },
            commonFlags = {"--staged", "--diff", "--pr", "--focus", "--agent", "--fail-on", "--format", "--max-cost"})
    int review(
            @Argument(
                            index = 0,
                            defaultValue = ParameterSpec.OPTIONAL,
                            description =
                                    "Files or folders to review whole, or - for a patch on stdin. With --branch, --staged, --diff or --pr, the only ones to look at.")
                    List<String> paths,
            ReviewFlags flags,
            DismissalFlags ruling,
            @Option(
                            description =
                                    "The seats, two or more, as id:Name,id:Name. Default: correctness, security and design.")
                    @Nullable
                    String roster,
            RunFlags seats,
            @Option(description = "Cancel --watch.") boolean noTui,
            WebFlags web,
            HttpFlags http,
            RegistryFlag registry) {
        RoomService rooms = registry.orWhereAskRegisters(environment).rooms(environment);
        if (ruling.areGiven()) {
            return rule(ruling, paths, flags, seats, rooms);
        }
        flags.check(paths, environment);
        ReviewOutput output = flags.output();
        Severity failingSeverity = flags.failingSeverity();
        RunService runs = RunCommands.service(environment, rooms);
        Path named = namedLog(flags, rooms);
        Room stored = flags.continues() ? environment.open(rooms, requireNonNull(named)) : null;
        ReviewTarget target = stored != null ? ReviewTarget.of(stored) : ReviewTarget.read(flags, paths, environment);
        ReviewOpening opening = target.opening();
        SpendingPrompt spending = new SpendingPrompt(environment);
        if (opening.material().isEmpty() && stored == null) {
            return seats.dryRun()
                    ? spending.printDryRun(
                            RunPreview.ofNothing(opening.material().leftOut()), output == ReviewOutput.JSON)
                    : reportNothing(target, flags);
        }
        if (stored == null) {
            requireSameReview(named, opening, roster, rooms);
        }
        RunChoices choices = seats.read(environment, false, spending::leaveOut).withLookups(flags.lookups());
        RunInputs.requireWithinLimit(choices.context());
        ForegroundLauncher launcher = ForegroundLauncher.guarded(environment, rooms, http, flags.watch() && !noTui);
        NewRoom request = NewRoom.of(opening, choices)
                .withRoster(RunCommands.people(roster))
                .at(named);

        if (seats.dryRun()) {
            return spending.printDryRun(
                    stored != null ? runs.preview(stored, choices) : runs.preview(request),
                    output == ReviewOutput.JSON);
        }
        return web.around(environment, show -> {
            try (ForegroundRun run = spending.start(
                    choices,
                    chosen -> stored != null
                            ? runs.resume(stored, chosen, launcher)
                            : runs.start(request.with(chosen), launcher))) {
                announce(run.room(), opening, flags.continues());
                show.accept(run.room());
                ReviewResult result = report(run.room(), run.hold(), output, failingSeverity);
                target.post(result, flags, environment);
                return exitCodeOf(result);
            }
        });
    }

    private int rule(DismissalFlags ruling, List<String> paths, ReviewFlags flags, RunFlags seats, RoomService rooms) {
        if (seats.dryRun()) {
            throw new RoomyxException(
                    "--dry-run is for a review that calls models, and does not go with a ruling on a finding.");
        }
        environment.print(SafeText.line(ruling.apply(
                environment.open(rooms, requireNonNullElseGet(flags.log(), () -> lastReview(rooms))), paths)));
        return 0;
    }

    private int reportNothing(ReviewTarget target, ReviewFlags flags) {
        ReviewResult nothing = target.opening().resultOfNothing().atGate(flags.failingSeverity());
        environment.out().print(flags.output().render(nothing));
        target.post(nothing, flags, environment);
        return exitCodeOf(nothing);
    }

    /** Checks that a log which exists already holds this review. */
    private void requireSameReview(
            @Nullable Path log, ReviewOpening opening, @Nullable String roster, RoomService rooms) {
        if (log != null && Files.exists(log)) {
            opening.requireSameAs(rooms.open(log));
            RunCommands.openExisting(environment, rooms, log, opening.goal(), roster);
        }
    }

    /** Returns the log that the flags name or imply, or {@code null} for a new one. A branch cannot slip in a log of its own. */
    private @Nullable Path namedLog(ReviewFlags flags, RoomService rooms) {
        Path named = flags.log();
        if (flags.continues() && named == null) {
            return lastReview(rooms);
        }
        if (!flags.continues() && named != null && Files.exists(named) && isTracked(named)) {
            throw new RoomyxException(
                    "git tracks " + environment.shellWord(named)
                            + ", so it may have come with the change under review. Name a new log, or add --continue if it is your own.");
        }
        return named;
    }

    private Path lastReview(RoomService rooms) {
        return RoomFinder.of(environment, rooms.workspace().registry().file())
                .lastReview(new Git(environment.variables()))
                .log();
    }

    private boolean isTracked(Path log) {
        Path root = Git.workingTreeOf(FileNames.real(environment.workingDirectory()));
        return root != null && new Git(environment.variables()).tracks(root, log);
    }

    /** Prints the result, and returns it. */
    private ReviewResult report(Room room, StopReason reason, ReviewOutput output, @Nullable Severity failingSeverity) {

        ReviewResult result = requireNonNull(ReviewResult.of(room.log())).atGate(failingSeverity);
        environment.note(reason.sentence() + "\n");
        environment.out().print(output.render(result));
        environment.out().flush();
        conclude(room, result, output);
        return result;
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

    private void announce(Room room, ReviewOpening opening, boolean continues) {
        String asItWas =
                continues ? " This is the text as it was when the review began, without any later change." : "";
        environment.note(SafeText.line(opening.describe(room) + asItWas));
        RunCommands.announce(room, environment);
    }

    private void conclude(Room room, ReviewResult result, ReviewOutput output) {
        String id = room.id();
        if (output == ReviewOutput.JSON || output == ReviewOutput.SARIF) {
            environment.note(ReviewText.summary(result));
            ReviewText.warnings(result).forEach(warning -> environment.note(SafeText.line(warning)));
        }
        environment.note("\nTo go on:");
        if (!result.coverage().missed().isEmpty()) {
            Severity gate = result.gate();
            environment.note("  Ask for what is missing: roomyx review --continue --log " + id
                    + (gate == null ? "" : " --fail-on " + gate.word()));
        }
        if (!result.findings().isEmpty() || !result.unplaced().isEmpty()) {
            environment.note("  Dismiss a finding: roomyx review --log " + id + " --dismiss <seq> \"<why>\"");
        }
        environment.note("  Ask a follow-up: roomyx ask --continue --log " + id + " \"<question>\"");
        environment.note("Report: "
                + RoomResult.of(room.log()).saveReport(room.workspace().clock()));
    }
}

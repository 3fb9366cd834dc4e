package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.eval.EvalEstimate;
import dev.roomyx.eval.EvalPlan;
import dev.roomyx.eval.EvalRequest;
import dev.roomyx.eval.Evaluation;
import dev.roomyx.eval.result.EvalReport;
import dev.roomyx.eval.result.EvalResult;
import dev.roomyx.eval.suite.FixedCommit;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.run.RunBounds;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code eval}: measures a room against its agents alone. Only the result goes to stdout. */
public final class EvalCommand {

    private static final int UNFINISHED = 2;
    private static final int MAX_PARALLEL = 64;

    private final CommandEnvironment environment;

    EvalCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "eval",
            description = "Measure whether a room of your agents beats one of them alone.",
            help =
                    "It puts each question to each agent alone, has that agent check its own answer, and asks the room. Then it prints a table and a conclusion. The same command goes on where an earlier one stopped. The exit code is 0, or 2 if it stopped early or every room failed, and 1 on an error.")
    @CommandHelp(
            examples = {
                "roomyx eval --agent claude-code --agent codex --dry-run",
                "roomyx eval questions.csv --max-cost 5"
            },
            commonFlags = {"--agent", "--review", "--questions", "--max-cost", "--dry-run", "--yes"})
    int eval(
            @Argument(
                            index = 0,
                            defaultValue = ParameterSpec.OPTIONAL,
                            description =
                                    "Your questions, as JSON Lines or CSV, with question and optionally answer and context. Default: built-in ones.")
                    @Nullable
                    Path file,
            @Option(description = "An agent to compare and to seat. Repeatable. Default: those that ask would seat.")
                    List<String> agent,
            EvalFlags flags,
            @Option(description = "The most questions at once, from 1 to 64. Default: 4, and fewer under a rate limit.")
                    @Nullable
                    Long parallel,
            @Option(description = "Spend at most this many tokens. Default: no limit.") @Nullable Long maxTokens,
            @Option(description = "Spend at most this many US dollars. Default: no limit.") @Nullable Double maxCost,
            @Option(description = "Stop after this many minutes. Default: no limit.") @Nullable Double maxMinutes,
            @Option(description = "The most rounds of each room. Default: 3.") @Nullable Long maxRounds,
            @Option(description = "Seconds that a call may take. Default: 600.") @Nullable Double turnTimeout,
            @Option(description = "Ask again what has been answered before.") boolean fresh,
            @Option(description = "Print the estimate, and call no model.") boolean dryRun,
            @Option(description = "Go ahead without asking.") boolean yes,
            @Option(description = "Print JSON instead of a table.") boolean json) {
        long atOnce = requireNonNullElse(parallel, 4L);
        if (atOnce < 1 || atOnce > MAX_PARALLEL) {
            throw new RoomyxException("--parallel must be from 1 to " + MAX_PARALLEL + ".");
        }
        RunEnvironment where = RunEnvironment.of(environment);
        RunBounds bounds = new RunBounds(maxRounds, maxTokens, maxCost, maxMinutes, turnTimeout);
        EvalRequest request =
                new EvalRequest(flags.suite(file, where), agent, flags.judge(), bounds, (int) atOnce, fresh);
        EvalPlan plan = new EvalPlan(request, where, environment.workspace(null));
        EvalEstimate estimate = plan.estimate();
        if (dryRun) {
            printDryRun(plan, estimate, json);
            return 0;
        }
        environment.note(
                SafeText.line("Comparing " + String.join(", ", plan.panel().refs()) + " and their room."));
        environment.note(estimate.describe());
        if (estimate.pending() > 0 && !yes) {
            requireConsent();
        }
        return report(plan, run(plan, estimate), json);
    }

    private void printDryRun(EvalPlan plan, EvalEstimate estimate, boolean json) {
        List<FixedCommit> pairs = plan.request().suite().pairs();
        if (json) {
            environment.printJson(estimate.toJson().put("pairs", pairs.isEmpty() ? null : pairs));
        } else {
            pairs.forEach(pair -> environment.print(pair.describe()));
            environment.print(estimate.describe());
        }
    }

    private void requireConsent() {
        if (!environment.terminal()) {
            throw new RoomyxException(
                    "No model was called. Add --yes to go ahead, and --max-cost or --max-tokens for a bound.");
        }
        if (!environment.confirm("Go ahead?")) {
            throw new RoomyxException("No model was called.");
        }
    }

    private @Nullable String run(EvalPlan plan, EvalEstimate estimate) {
        try (StopSignal signal = new StopSignal();
                EvalProgressBar bar = new EvalProgressBar(environment)) {
            return new Evaluation(plan, estimate.total(), signal::isRaised, bar).run();
        }
    }

    private int report(EvalPlan plan, @Nullable String earlyEnd, boolean json) {
        EvalResult result = new EvalResult(plan);
        Path page = EvalReport.save(result, plan, environment.clock());
        if (earlyEnd != null) {
            String without = plan.request().isFresh() ? " without --fresh" : "";
            environment.note("The evaluation stopped early, because " + earlyEnd + ". The same command" + without
                    + " goes on from here.");
        }
        environment.note("Report: " + page + "\n");
        if (json) {
            environment.printJson(result.toJson().put("report", page.toString()));
        } else {
            environment.print(EvalReport.text(result));
        }
        return earlyEnd == null && result.hasRoomAnswers() ? 0 : UNFINISHED;
    }
}

package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.flag.ThresholdFlags;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.debate.answer.FollowUp;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.owner.Order;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.report.AnswerMarkdown;
import dev.roomyx.run.AnswerResult;
import dev.roomyx.run.NewRoom;
import dev.roomyx.run.PostedFollowUp;
import dev.roomyx.run.QuestionOpening;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunInputs;
import dev.roomyx.run.RunService;
import dev.roomyx.run.context.ContextReader;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code ask}: holds a room on one question, and prints its answer. Only the answer goes to stdout. */
public final class AskCommand {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final CommandEnvironment environment;

    AskCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "ask",
            description = "Ask several agents a question, and print their one answer.",
            help =
                    "Each agent has a seat in a room. The seats write drafts, check them, and merge the best. The answer goes to stdout, and progress to stderr. The exit code is 0 with an answer, 2 with none, and 1 on an error.")
    @CommandHelp(
            examples = {
                "roomyx ask \"Which job queue for billing?\" --context docs/",
                "roomyx ask --continue \"How long would that take?\"",
                "git diff | roomyx ask \"Is this migration safe?\" --max-cost 0.50"
            },
            commonFlags = {"--agent", "--context", "--repo", "--continue", "--why", "--max-cost", "--dry-run", "--json"
            })
    int ask(
            @Argument(
                            index = 0,
                            defaultValue = ParameterSpec.OPTIONAL,
                            description =
                                    "The question, or - to read it from stdin. Anything else that is piped in is context.")
                    @Nullable
                    String question,
            AskFlags ask,
            @Option(description = "The question, in place of the argument.") @Nullable String goal,
            @Option(description = RunFlags.ROSTER) @Nullable String roster,
            ThresholdFlags bar,
            RunFlags flags,
            @Option(description = "Cancel --watch.") boolean noTui,
            WebFlags web,
            HttpFlags http,
            RegistryFlag registry) {
        SpendingPrompt spending = new SpendingPrompt(environment);
        boolean readsQuestion = "-".equals(question);
        String typed = typedQuestion(question, goal, flags);
        String words =
                readsQuestion ? environment.readStdin(ContextReader.LIMIT_MIB).strip() : typed;
        ask.check(words, environment);
        RoomService rooms = registry.orWhereAskRegisters(environment).rooms(environment);
        RunService runs = RunCommands.service(environment, rooms);
        RunChoices choices = readChoices(flags, words, readsQuestion, spending).withLookups(ask.lookups());
        RunChoices forDebate = ask.quick() ? choices.withFormat(RunFormat.QUICK) : choices;
        ForegroundLauncher launcher = ForegroundLauncher.guarded(environment, rooms, http, ask.watch() && !noTui);

        if (!ask.continues()) {
            NewRoom request =
                    newRoom(QuestionOpening.asking(bar.edit(words), ask.option()), forDebate, roster, ask, rooms);
            return flags.dryRun()
                    ? spending.printDryRun(runs.preview(request), ask.json())
                    : web.around(
                            environment,
                            show -> debate(
                                    spending.start(forDebate, chosen -> runs.start(request.with(chosen), launcher)),
                                    ask,
                                    show));
        }
        Room room = RunCommands.openExisting(environment, rooms, logToContinue(ask, rooms), bar.edit(null), roster);
        environment.note(SafeText.line(
                "Continuing \"" + SafeText.excerpt(room.log().state().goal().statement(), 80) + "\"."));
        if (words == null || runs.asksToResume(room, words)) {
            RunCommands.requireFormat(room, RunFormat.DEBATE);
            return flags.dryRun()
                    ? spending.printDryRun(runs.preview(room, forDebate), ask.json())
                    : web.around(
                            environment,
                            show -> debate(
                                    spending.start(forDebate, chosen -> runs.resume(room, chosen, launcher)),
                                    ask,
                                    show));
        }
        Order say = new Order(CommandKind.SAY, words, null, null, List.of(), ask.to());
        return flags.dryRun()
                ? spending.printDryRun(runs.preview(room, say, choices), ask.json())
                : web.around(
                        environment,
                        show -> followUp(
                                room,
                                spending.start(choices, chosen -> runs.followUp(room, say, chosen, launcher)),
                                ask,
                                show));
    }

    private RunChoices readChoices(
            RunFlags flags, @Nullable String words, boolean readsQuestion, SpendingPrompt spending) {
        RunChoices choices = flags.read(environment, words != null && !readsQuestion, spending::leaveOut);
        if (words == null && !flags.context().contains("-")) {
            PipedInput.noteIfUnread(environment);
        }
        RunInputs.requireWithinLimit(choices.context());
        return choices;
    }

    private static @Nullable String typedQuestion(@Nullable String question, @Nullable String goal, RunFlags flags) {
        if (question != null && goal != null) {
            throw new RoomyxException("Give the question once: as an argument, or with --goal.");
        }
        if ("-".equals(question) && flags.context().contains("-")) {
            throw new RoomyxException("stdin can hold the question or the context, and not both.");
        }
        return question != null ? question : goal;
    }

    private NewRoom newRoom(
            QuestionOpening opening, RunChoices choices, @Nullable String roster, AskFlags ask, RoomService rooms) {
        Path log = ask.log();
        if (log != null && Files.exists(log)) {
            opening.requireSameAs(rooms.open(log));
            RunCommands.openExisting(environment, rooms, log, opening.goal(), roster);
        }
        Path from = ask.from();
        return NewRoom.of(opening, choices)
                .withRoster(RunCommands.people(roster))
                .at(log)
                .from(from == null ? null : environment.open(rooms, from));
    }

    private Path logToContinue(AskFlags ask, RoomService rooms) {
        return requireNonNullElseGet(
                ask.log(),
                () -> RoomFinder.of(environment, rooms.workspace().registry().file())
                        .last()
                        .log());
    }

    private int debate(ForegroundRun run, AskFlags ask, Consumer<Room> show) {
        Room room = run.room();
        StopReason reason;
        try (run) {
            show.accept(room);
            RunCommands.announce(room, environment);
            reason = run.hold();
        }
        AnswerResult result = new AnswerResult(room.log(), Answer.of(room.log()));
        environment.note(reason.sentence() + "\n");
        print(ask, result, ask.why() ? result.markdownWithReasons() : result.markdown());
        try (LogSnapshot log = room.log().snapshot()) {
            environment.note(
                    "\n" + new NextCommandHints(result.answer(), log, room.id(), run.maxRounds()).afterAsk(reason));
        }
        environment.note("Report: " + result.saveReport(environment.clock()));
        return result.answer().outcome() == AnswerOutcome.NONE ? RunCommand.NO_DECISION : 0;
    }

    private int followUp(Room room, PostedFollowUp<ForegroundRun> posted, AskFlags ask, Consumer<Room> show) {
        if (posted.run().isPresent()) {
            try (ForegroundRun run = posted.run().get()) {
                show.accept(room);
                run.hold();
            }
        } else {
            show.accept(room);
            environment.note("The room is running. Its seats answer after the phase that is under way.");
            while (room.log().hasDispatcher()
                    && !room.followUp(posted.commandId()).isComplete()) {
                Sleeper.millis(POLL_INTERVAL.toMillis());
            }
        }
        FollowUp followUp = room.followUp(posted.commandId());
        RoomResult result = RoomResult.of(room.log());
        followUp.absences().forEach(environment::note);
        print(
                ask,
                result.toJson().put("replies", followUp.replies()),
                AnswerMarkdown.of(followUp, result.room().roster()));
        if (posted.run().isPresent()) {
            environment.note("\nReport: " + result.saveReport(environment.clock()));
        }
        if (followUp.replies().isEmpty()) {
            environment.note("No seat has answered. Ask again, or name another --agent.");
            return RunCommand.NO_DECISION;
        }
        return 0;
    }

    private void print(AskFlags ask, ToJson json, String markdown) {
        if (ask.json()) {
            environment.printJson(json);
        } else {
            environment.out().print(markdown);
        }
        environment.out().flush();
    }
}

package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNull;

import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.flag.ThresholdFlags;
import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.FollowUp;
import dev.roomyx.debate.answer.Outcome;
import dev.roomyx.debate.format.Formats;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.owner.Order;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.report.AnswerMarkdown;
import dev.roomyx.review.material.MaterialFile;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.OpeningMessages;
import dev.roomyx.run.PrivateRoomFiles;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunFormat;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.OwnerWords;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code ask}: holds a room on one question, and prints its answer. Only the answer goes to stdout. */
public final class AskCommand {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    private final CommandEnvironment environment;

    AskCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "ask",
            description = "Ask a room of agents a question, and print its answer.",
            help =
                    "Without --agent it seats the agent CLIs on PATH, or else a model at OPENAI_BASE_URL, or else one of a running Ollama. The answer goes to stdout, and progress to stderr. The exit code is 0 with an answer, 2 with none, and 1 on an error.")
    int ask(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = "What the room is to decide.")
                    @Nullable
                    String question,
            AskFlags ask,
            @Option(description = "The question, as run takes it.") @Nullable String goal,
            @Option(description = RunFlags.ROSTER) @Nullable String roster,
            ThresholdFlags bar,
            RunFlags.Casting casting,
            RunFlags.Limits bounds,
            @Option(description = "Open no terminal UI, even with --watch.") boolean noTui,
            WebFlags web,
            HttpFlags http,
            RegistryFlag registry) {
        if (question != null && goal != null) {
            throw new RoomyxException("Give the question once: as an argument, or with --goal.");
        }
        String words = OwnerWords.withoutKeys(question != null ? question : goal);
        ask.check(words, environment);
        LogFolder folder = new LogFolder(environment);
        RoomService rooms = registry.orWhereAskRegisters(environment).rooms(environment);
        Path log = chooseLog(words, ask, folder, rooms);
        GoalEdit edit = bar.edit(ask.continues() ? null : words);
        RunSession session = new RunSession(
                environment,
                rooms,
                new RunSession.RoomFlags(log, edit, roster),
                bounds,
                ProjectSettings.current(environment));
        ProgressPrinter.Display display = new ProgressPrinter.Display(true, ask.watch() && !noTui);
        return web.around(environment, show -> {
            Run run = new Run(session, new ForegroundRun(environment, rooms), casting, http, display, show);
            return ask.continues() && words != null ? followUp(words, ask, run) : debate(ask, run);
        });
    }

    /** What both a debate and a follow-up are held with. */
    private record Run(
            RunSession session,
            ForegroundRun foreground,
            RunFlags.Casting casting,
            HttpFlags http,
            ProgressPrinter.Display display,
            Consumer<Room> show) {}

    private Path chooseLog(@Nullable String question, AskFlags ask, LogFolder folder, RoomService rooms) {
        Path named = ask.log();
        if (ask.continues()) {
            Path log = named != null ? named : folder.latestLog(rooms, environment, any -> true);
            environment.note(SafeText.line("Continuing \""
                    + SafeText.excerpt(rooms.open(log).log().state().goal().statement(), 80) + "\"."));
            return log;
        }
        if (named == null) {
            return folder.newLog(requireNonNull(question), environment.clock());
        }
        if (Files.exists(named) && !asksTheSame(rooms.open(named), requireNonNull(question), ask.option())) {
            throw new RoomyxException(named
                    + " holds another question or other options. Name a new log, or add --continue for a follow-up.");
        }
        return named;
    }

    /** Repeating the command that started a room continues it. */
    private static boolean asksTheSame(Room room, String question, List<String> options) {
        try (LogSnapshot log = room.log().snapshot()) {
            List<String> stored = StreamSupport.stream(log.after(0).spliterator(), false)
                    .takeWhile(message -> message.does(Act.OPTION))
                    .map(Message::body)
                    .toList();
            boolean sameOptions = options.isEmpty()
                    || log.lastSeq() == 0
                    || stored.equals(options.stream().map(SecretScanner::mask).toList());
            return sameOptions && log.firstState().goal().statement().equals(question);
        }
    }

    private int debate(AskFlags ask, Run run) {
        run.session().requireDebate();
        SeatSettings settings = run.session().settingsWithAnyAgent(run.casting());
        ActiveRun.Setup setup = run.session().setUp(ask.quick() ? Formats.quick() : Formats.full(), settings);
        HttpOptions options = run.session().guardedServer(run.http());
        Room room = run.session().openRoom();
        OpeningMessages.offerOptions(room, ask.option());
        run.show().accept(room);
        environment.note("Log: " + environment.shellWord(room.log().path()));
        StopReason reason = run.foreground().hold(room, setup, options, run.display(), () -> {});

        Answer answer = Answer.of(room.log());
        environment.note(reason.sentence() + "\n");
        print(ask, answer, AnswerMarkdown.of(answer));
        try (LogSnapshot log = room.log().snapshot()) {
            environment.note("\n"
                    + new NextCommandHints(answer, log, run.session().defaultRounds(), environment)
                            .afterAsk(reason, ask.quick()));
        }
        environment.note("Report: "
                + RoomResult.of(room.log()).saveReport(room.workspace().clock()));
        return answer.outcome() == Outcome.NONE ? RunCommand.NO_DECISION : 0;
    }

    private int followUp(String question, AskFlags ask, Run run) {
        Room room = run.session().openRoom();
        Order say = new Order(CommandKind.SAY, question, null, null, List.of(), ask.to());
        try (LogSnapshot log = room.log().snapshot()) {
            say.check(log);
        }
        run.show().accept(room);
        boolean isRunning = room.log().hasDispatcher();
        FollowUp followUp = isRunning ? askRunningRoom(room, say) : askEndedRoom(room, say, run);
        Answer answer = Answer.of(room.log());
        followUp.absences().forEach(environment::note);
        print(
                ask,
                RoomResult.of(room.log()).toJson().put("replies", followUp.replies()),
                AnswerMarkdown.of(followUp, answer.room().roster()));
        if (!isRunning) {
            environment.note("\nReport: "
                    + RoomResult.of(room.log()).saveReport(room.workspace().clock()));
        }
        if (followUp.replies().isEmpty()) {
            environment.note("No seat has answered. Ask again, or name another --agent.");
            return RunCommand.NO_DECISION;
        }
        return 0;
    }

    private FollowUp askEndedRoom(Room room, Order say, Run run) {
        SeatSettings settings = run.session().settingsWithAnyAgent(run.casting());
        SeatSettings last = run.session().lastSettings();
        ReviewPlan plan = RunFormat.planOf(room.log());
        if (plan != null) {
            new PrivateRoomFiles(room.log().path(), environment.variables()).protectStoredReview();
        }
        DebateFormat format = plan == null
                ? Formats.followUp()
                : Formats.reviewFollowUp(new MaterialFile(room.log().path()).read(plan));
        ActiveRun.Setup setup = run.session()
                .setUp(format, RunSession.checkContextSize(last == null ? settings : settings.keepingContextOf(last)));
        AtomicReference<String> command = new AtomicReference<>("");
        run.foreground()
                .hold(
                        room,
                        setup,
                        run.session().guardedServer(run.http()),
                        run.display(),
                        () -> command.set(room.post(say).id()));
        return room.followUp(requireNonNull(command.get()));
    }

    /** The run that has the room puts the question to its seats, after the phase that is under way. */
    private FollowUp askRunningRoom(Room room, Order say) {
        environment.note("The room is running. Its seats answer after the phase that is under way.");
        String command = room.post(say).id();
        while (room.log().hasDispatcher() && !room.followUp(command).isComplete()) {
            Sleeper.millis(POLL_INTERVAL.toMillis());
        }
        return room.followUp(command);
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

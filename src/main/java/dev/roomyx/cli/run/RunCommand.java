package dev.roomyx.cli.run;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.flag.ThresholdFlags;
import dev.roomyx.cli.host.HostFlag;
import dev.roomyx.cli.room.AppendCommand;
import dev.roomyx.client.RoomScene;
import dev.roomyx.client.TerminalClient;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.SeatFactory;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.format.Formats;
import dev.roomyx.debate.seat.AgentRuntimeResolver;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.debate.seat.SeatSettingsFile;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.process.Futures;
import dev.roomyx.process.PluginLoader;
import dev.roomyx.process.StopSignal;
import dev.roomyx.report.TokenUse;
import dev.roomyx.report.VerdictTable;
import dev.roomyx.room.BackgroundRoomServer;
import dev.roomyx.terminal.Screen;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomDebate;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code run}: the {@code room} profile with a dispatcher in code. */
public final class RunCommand {
    private static final int NO_DECISION = 2;

    private final CommandEnvironment environment;

    RunCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "run",
            description = "Seat real agents in a room, and hold their debate to a verdict.",
            help =
                    "It creates the log if there is none, and otherwise continues it, with the agents, personas and context of its last run unless flags name others. Without --agent it takes the agent CLIs on PATH in turn. The exit code is 0 if the goal is met, 2 if there is no decision, and 1 on an error.")
    int run(
            @Argument(index = 0, description = AppendCommand.LOG) Path log,
            @Option(description = "What a new room is to decide.") @Nullable String goal,
            @Option(
                            description =
                                    "A new room's participants, as id:Name,id:Name. Default: a builder, a sceptic and an advocate.")
                    @Nullable
                    String roster,
            ThresholdFlags bar,
            RunFlags.Casting casting,
            RunFlags.Limits bounds,
            @Option(description = "Print a line a turn instead of opening the terminal UI.") boolean noTui,
            HttpFlags http,
            RegistryFlag registry) {
        RoomService rooms = registry.rooms(environment);
        GoalEdit edit = bar.edit(goal);
        boolean exists = Files.exists(log);
        Roster seated = exists ? existingRoster(environment.open(rooms, log), edit, roster) : newRoster(edit, roster);
        if (seated.size() < 2) {
            throw new RoomyxException("A run needs at least two participants, since nobody scores their own pitch.");
        }
        RunLimits limits = bounds.limits();
        ChildProcessLedger children = new ChildProcessLedger(SidecarFile.CHILDREN.of(log));
        AgentRuntimeResolver agents = agentResolver(children);
        SeatSettings settings =
                casting.settings(seated, exists ? new SeatSettingsFile(log).read() : null, agents, environment);
        SeatFactory seats = new AgentSeatFactory(settings, agents::find, environment.workingDirectory(), limits);
        HttpOptions options = http.options(rooms.workspace());

        // Everything has been checked, and only now is anything written.
        Room room = exists ? rooms.open(log) : rooms.create(log, edit, seated.people());
        RoomDebate.Setup setup = new RoomDebate.Setup(Formats.full(), settings, seats, limits, children);
        StopReason reason = hold(rooms, room, setup, options, environment.terminal() && !noTui);
        conclude(room, reason);
        return reason.isDecision() ? 0 : NO_DECISION;
    }

    private StopReason hold(RoomService rooms, Room room, RoomDebate.Setup setup, HttpOptions options, boolean showUi) {
        try (StopSignal stop = new StopSignal();
                BackgroundRoomServer server = new BackgroundRoomServer(rooms, room)) {
            ProgressPrinter progress = new ProgressPrinter(environment, server);
            progress.mute(showUi);
            try (RoomDebate debate = RoomDebate.open(room, setup, progress)) {
                server.start(options, progress::announce);
                if (options.port() != 0) {
                    // The port may be taken, and then no model should have been paid.
                    server.await();
                }
                Supplier<RoomConnection> connection =
                        () -> RoomConnection.toServer(server.await().url(), options.token(), room.workspace());
                StopReason reason = showUi ? watch(debate, connection, stop, progress) : debate.run(stop::isRaised);
                server.await();
                return reason;
            }
        }
    }

    private AgentRuntimeResolver agentResolver(ChildProcessLedger children) {
        HostRoot host = new HostFlag(null).root(environment);
        return new AgentRuntimeResolver(
                host.config(),
                new PluginLoader(host.plugins()),
                new Surroundings(environment.variables(), children::track));
    }

    private static Roster newRoster(GoalEdit goal, @Nullable String roster) {
        if (goal.statement() == null) {
            throw new RoomyxException("There is no such log yet, so --goal is required.");
        }
        List<Person> people = roster == null ? AgentSeatFactory.DEFAULT_ROSTER : Roster.parse(roster);
        new Roster(List.of()).checkNewcomers(people);
        // This refuses a bar that makes no sense before any agent is looked for.
        goal.create(people.size());
        return new Roster(people);
    }

    /** Repeating the command that started a room continues it. Other values would be ignored, so the user is told. */
    private Roster existingRoster(Room room, GoalEdit goal, @Nullable String roster) {
        try (LogSnapshot log = room.log().snapshot()) {
            RoomState first = log.firstState();
            boolean same = goal.applyTo(first.goal(), 0)
                            .equals(new GoalEdit(null, null, null, null, null, null).applyTo(first.goal(), 0))
                    && (roster == null
                            || Roster.parse(roster).equals(first.roster().people()));
            if (!same) {
                environment.note("Warning: " + room.log().path()
                        + " exists, and continues with its own goal, bar and roster. `roomyx room edit` changes them.");
            }
            return log.state().roster();
        }
    }

    /** Shows the terminal UI while the run goes on beside it. If the viewer leaves the run running, progress is printed. */
    private StopReason watch(
            RoomDebate run, Supplier<RoomConnection> server, StopSignal stop, ProgressPrinter progress) {
        AtomicBoolean stopped = new AtomicBoolean();
        CompletableFuture<StopReason> end = CompletableFuture.supplyAsync(
                () -> run.run(() -> stopped.get() || stop.isRaised()), task -> DaemonThreads.start("run", task));
        RoomConnection link;
        try {
            link = server.get();
        } catch (RuntimeException serverFailure) {
            stopped.set(true);
            Futures.join(end);
            throw serverFailure;
        }
        try (Screen screen = environment.openScreen();
                RoomScene scene = TerminalClient.openScene(environment, link)) {
            scene.askBeforeQuitting(() -> !end.isDone(), () -> stopped.set(true));
            if (!screen.show(scene, () -> stop.isRaised() || end.isCompletedExceptionally())) {
                stopped.set(true);
            }
        } catch (RoomyxException terminalFailure) {
            environment.note(terminalFailure.getMessage());
        }
        progress.mute(false);
        return Futures.join(end);
    }

    private void conclude(Room room, StopReason reason) {
        try (LogSnapshot log = room.log().snapshot()) {
            environment.print(
                    "\n" + reason.sentence() + "\n" + VerdictTable.of(Verdict.of(log.firstState(), log.after(0)), log)
                            + "\n" + TokenUse.table(TokenUse.of(log)));
        }
        environment.print("Report: " + room.writeReport(room.answer()));
    }
}

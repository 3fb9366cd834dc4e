package dev.roomyx.cli.run;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.cli.flag.HttpFlags;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.flag.ThresholdFlags;
import dev.roomyx.cli.host.HostFlag;
import dev.roomyx.cli.room.AppendCommand;
import dev.roomyx.cli.server.ClientCommand;
import dev.roomyx.client.RoomScene;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.debate.AcceptingCommandHandler;
import dev.roomyx.debate.DebateRunner;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.SeatFactory;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.format.DecisionFormat;
import dev.roomyx.debate.seat.AgentRuntimeResolver;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.debate.seat.SeatSettingsFile;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.process.Futures;
import dev.roomyx.process.PluginLoader;
import dev.roomyx.process.StopSignal;
import dev.roomyx.report.ReportFormat;
import dev.roomyx.report.TokenUse;
import dev.roomyx.report.VerdictTable;
import dev.roomyx.room.BackgroundRoomServer;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.terminal.Screen;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import dev.roomyx.writer.AttachedWriter;
import dev.roomyx.writer.OwnerCommandHandler;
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
        Workspace workspace = registry.workspace(environment);
        boolean exists = Files.exists(log);
        RoomState state = exists
                ? existing(environment.open(workspace, log), bar.edit(goal), roster)
                : proposed(bar.edit(goal), roster);
        if (state.roster().size() < 2) {
            throw new RoomyxException("A run needs at least two participants, since nobody scores their own pitch.");
        }
        RunLimits limits = bounds.limits();
        ChildProcessLedger children = new ChildProcessLedger(SidecarFile.CHILDREN.of(log));
        AgentRuntimeResolver agents = agentResolver(children);
        SeatSettingsFile remembered = new SeatSettingsFile(log);
        SeatSettings settings =
                casting.settings(state.roster(), exists ? remembered.read() : null, agents, environment);
        SeatFactory seats = new AgentSeatFactory(settings, agents, environment.workingDirectory(), limits);
        HttpOptions options = http.options(() -> 0, workspace);

        // Everything has been checked, and only now is anything written.
        RoomLog room = exists
                ? workspace.logs().open(log)
                : workspace.logs().create(log, state.goal(), state.roster().people());
        boolean showUi = environment.terminal() && !noTui;
        StopReason reason;
        try (StopSignal stop = new StopSignal();
                BackgroundRoomServer server = new BackgroundRoomServer(room, workspace)) {
            RunProgress progress = new RunProgress(environment, server);
            progress.mute(showUi);
            OwnerCommandHandler commands = new AcceptingCommandHandler(room, progress);
            try (AttachedWriter writer = AttachedWriter.attach(room, workspace.guard(), workspace.clock(), commands)) {
                children.endAll();
                remembered.write(settings);
                DebateRunner runner = new DebateRunner(writer, new DecisionFormat(), seats, limits, progress);
                server.start(options, writer, runner::seats, listening -> progress.announce(log, listening));
                if (options.port() != 0) {
                    // The port may be taken, and then no model should have been paid.
                    server.await();
                }
                Supplier<RoomConnection> link =
                        () -> RoomConnection.toServer(server.await().url(), options.token(), workspace);
                reason = showUi ? watch(runner, link, stop, progress) : runner.run(stop::isRaised);
                server.await();
            } finally {
                children.forget();
            }
        }
        conclude(room, reason);
        return reason == StopReason.MET ? 0 : NO_DECISION;
    }

    private AgentRuntimeResolver agentResolver(ChildProcessLedger children) {
        HostRoot host = new HostFlag(null).root(environment);
        return new AgentRuntimeResolver(
                host.config(),
                new PluginLoader(host.plugins()),
                new Surroundings(environment.variables(), children::note));
    }

    private static RoomState proposed(GoalEdit goal, @Nullable String roster) {
        if (goal.statement() == null) {
            throw new RoomyxException("There is no such log yet, so --goal is required.");
        }
        List<Person> people = roster == null ? AgentSeatFactory.DEFAULT_ROSTER : Roster.parse(roster);
        new Roster(List.of()).checkNewcomers(people);
        return new RoomState(goal.create(people.size()), new Roster(people));
    }

    /** Repeating the command that started a room continues it. Other values would be ignored, so the user is told. */
    private RoomState existing(RoomLog room, GoalEdit goal, @Nullable String roster) {
        try (LogSnapshot log = room.snapshot()) {
            RoomState first = log.firstState();
            boolean same = goal.applyTo(first.goal(), 0)
                            .equals(new GoalEdit(null, null, null, null, null, null).applyTo(first.goal(), 0))
                    && (roster == null
                            || Roster.parse(roster).equals(first.roster().people()));
            if (!same) {
                environment.note("Warning: " + room.path()
                        + " exists, and continues with its own goal, bar and roster. `roomyx room edit` changes them.");
            }
            return log.state();
        }
    }

    /** Shows the terminal UI while the run goes on beside it. If the viewer leaves the run running, progress is printed. */
    private StopReason watch(DebateRunner run, Supplier<RoomConnection> server, StopSignal stop, RunProgress progress) {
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
                RoomScene scene = ClientCommand.open(environment, link)) {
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

    private void conclude(RoomLog room, StopReason reason) {
        try (LogSnapshot log = room.snapshot()) {
            environment.print(
                    "\n" + reason.sentence() + "\n" + VerdictTable.of(Verdict.of(log.firstState(), log.after(0)), log)
                            + "\n" + TokenUse.table(TokenUse.of(log)));
        }
        Path report = ReportFormat.placeBeside(room.path(), environment.clock());
        AtomicFile.at(report).asPrivateAs(room.path()).write(out -> ReportFormat.HTML.write(room, out));
        environment.print("Report: " + report);
    }
}

package dev.roomyx.host.rooms;

import dev.roomyx.agent.ChildProcessLedger;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.PricedAgent;
import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateListener;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.SeatFactory;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.TurnOutcome;
import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.format.Formats;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.host.usage.UsageService;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.CloseStack;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.report.AnswerMarkdown;
import dev.roomyx.report.VerdictTable;
import dev.roomyx.room.ServedRoom;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.context.AgentNamedFiles;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Service;

/** Serves one hosted room and runs its debate, on the caller's thread and inside the host's process. */
@Service
public final class HostedRoomRunner {
    private final CurrentConfig config;
    private final RoomService rooms;
    private final HostedRoomEndpoints endpoints;
    private final CommandEnvironment environment;
    private final AgentRepository agents;
    private final UsageService usage;
    private final Clock clock;

    HostedRoomRunner(
            CurrentConfig config,
            RoomService rooms,
            HostedRoomEndpoints endpoints,
            CommandEnvironment environment,
            AgentRepository agents,
            UsageService usage,
            Clock clock) {
        this.config = config;
        this.rooms = rooms;
        this.endpoints = endpoints;
        this.environment = environment;
        this.agents = agents;
        this.usage = usage;
        this.clock = clock;
    }

    /**
     * Blocks until the debate stops, and returns what its dispatcher is to be told.
     *
     * @throws RoomyxException if the room cannot be run
     */
    String run(HostedRoom hosted, BooleanSupplier stopRequested) {
        Room room = hosted.openWith(rooms, clock);
        ActiveRun.Setup setup = setUp(hosted);
        try (CloseStack undo = new CloseStack()) {
            ServedRoom served = ServedRoom.reserve(rooms, room);
            undo.add(served::close);
            endpoints.serve(served, undo);
            try (ActiveRun debate = ActiveRun.open(room, setup, usageRecorder(hosted))) {
                return summarize(room, debate.run(stopRequested));
            }
        }
    }

    private DebateListener usageRecorder(HostedRoom hosted) {
        String dispatcher = agents.get(hosted.agentId()).dispatcher();
        return new DebateListener() {
            @Override
            public void turnRecorded(TurnOutcome outcome) {
                usage.recordRoomTurn(dispatcher, hosted.id(), outcome.reply().usage());
            }
        };
    }

    private ActiveRun.Setup setUp(HostedRoom hosted) {
        HostedRoomOptions options = HostedRoomOptions.fromStored(hosted.flags());
        Path directory = Path.of(hosted.directory());
        PersonaLibrary library =
                new PersonaLibrary(ProjectLayout.find(directory, environment.home()), environment.home(), file -> {
                    AgentNamedFiles.check(file, directory, new Git(environment.variables()));
                    return Utf8.read(file, 1);
                });
        Map<String, String> personas = new LinkedHashMap<>();
        options.personas().forEach((id, persona) -> personas.put(id, library.textOf(persona, directory)));
        SeatSettings settings = new SeatSettings(List.of(options.agent()), options.seats(), personas, List.of(), false);

        RunLimits limits = RunLimits.DEFAULT.withRounds(options.maxRounds());
        ChildProcessLedger children = new ChildProcessLedger(SidecarFile.CHILDREN.of(hosted.log()));
        Surroundings surroundings = new Surroundings(environment.variables(), children::track);
        DebateFormat format = Formats.full();
        SeatFactory seats = new AgentSeatFactory(
                format,
                settings,
                id -> new PricedAgent(
                        config.get().agent(id).runtime(surroundings),
                        config.get().agent(id).price()),
                hosted.log(),
                directory,
                limits);
        return new ActiveRun.Setup(
                format, settings, seats, limits, children, LogFolder.projectOf(directory, environment.home()));
    }

    private static String summarize(Room room, StopReason reason) {
        Answer answer = Answer.of(room.log());
        try (LogSnapshot log = room.log().snapshot()) {
            return reason.sentence() + "\n\n" + AnswerMarkdown.of(answer) + "\n"
                    + VerdictTable.of(answer.verdict(), log) + "\nReport: "
                    + RoomResult.of(room.log()).saveReport(room.workspace().clock());
        }
    }
}

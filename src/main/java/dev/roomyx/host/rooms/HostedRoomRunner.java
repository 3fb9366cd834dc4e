package dev.roomyx.host.rooms;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.PricedAgent;
import dev.roomyx.debate.StopReason;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.config.AgentConfig;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.CloseStack;
import dev.roomyx.registry.ConvenedRooms;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.report.Markup;
import dev.roomyx.room.ServedRoom;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.run.LargeRunException;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.NewRoom;
import dev.roomyx.run.PreparedRun;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunContinuation;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunEstimate;
import dev.roomyx.run.RunService;
import dev.roomyx.run.context.AgentNamedFiles;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Service;

/** Launches the runs of hosted rooms inside the host's process, each with a port of its own. */
@Service
public final class HostedRoomRunner {
    private final CurrentConfig config;
    private final RoomService rooms;
    private final HostedRoomEndpoints endpoints;
    private final CommandEnvironment environment;
    private final AgentRepository agents;
    private final RoomBudgets budgets;
    private final Clock clock;

    HostedRoomRunner(
            CurrentConfig config,
            RoomService rooms,
            HostedRoomEndpoints endpoints,
            CommandEnvironment environment,
            AgentRepository agents,
            RoomBudgets budgets,
            Clock clock) {
        this.config = config;
        this.rooms = rooms;
        this.endpoints = endpoints;
        this.environment = environment;
        this.agents = agents;
        this.budgets = budgets;
        this.clock = clock;
    }

    /** A run that has its room, and has called no seat yet. */
    record HostedRun(Room room, ActiveRun run, RunEstimate estimate, RoomBudgets.Share share, CloseStack resources) {

        /** Blocks until the run stops, and returns what the room's dispatcher is to be told, or the chat that asked. */
        String hold(BooleanSupplier stopRequested, boolean forChat) {
            try (resources) {
                StopReason reason = run.run(stopRequested);
                RoomResult result = RoomResult.of(room.log());
                if (forChat) {
                    return forChat(reason, result);
                }
                return explain(reason) + "\n\n" + result.markdown() + "\n" + result.verdictText() + "\nReport: "
                        + result.saveReport(room.workspace().clock());
            }
        }

        /**
         * Blocks until a run of the operator's stops, of which nobody else is told.
         *
         * @throws RoomyxException if it fails, or the daily budget ends it
         */
        void holdForOperator(BooleanSupplier stopRequested) {
            try (resources) {
                StopReason reason = run.run(stopRequested);
                RoomResult.of(room.log()).saveReport(room.workspace().clock());
                if (reason == StopReason.BUDGET && share.wasRefused()) {
                    throw new RoomyxException("The dispatcher's daily budget had no room for the next step.");
                }
            }
        }

        /** A chat may have strangers in it, so it is told no path, and no failure's text. */
        private String forChat(StopReason reason, RoomResult result) {
            if (reason == StopReason.NO_SEATS && result.summary().title().isEmpty()) {
                return "There is no answer, because the seats' calls failed. The operator finds the cause in the room "
                        + room.id() + ".";
            }
            String answer = result.markdown()
                    .replace(Markup.MARKDOWN.escape(room.log().path().toString()), "the room " + room.id())
                    .strip();
            return result.isSettled() ? answer : explain(reason) + "\n\n" + answer;
        }

        private String explain(StopReason reason) {
            if (reason == StopReason.BUDGET && share.wasRefused()) {
                return reason.sentence() + " Your daily budget had no room for its next step.";
            }
            return reason.sentence();
        }
    }

    /** Creates a room, and takes it. */
    HostedRun start(HostedRoom hosted, NewRoom request) {
        checkPersonas(hosted, request.choices());
        HostedRoomIgnoreFile.add(hosted);
        return LargeRunException.advising(
                LargeRunException.TOOL_ADVICE,
                () -> runsOf(hosted).start(request.at(hosted.log()), run -> take(hosted, run)));
    }

    /** Takes a room that an earlier host has left. Its size was allowed when it began. */
    HostedRun resume(HostedRoom hosted) {
        checkPersonas(hosted, hosted.storedChoices());
        return runsOf(hosted)
                .resume(
                        hosted.openWith(rooms, clock),
                        hosted.storedChoices().allowingLargeRun(true),
                        run -> take(hosted, run));
    }

    /** Takes a room for a further run. It returns nothing if a run that is under way takes the follow-up instead. */
    Optional<HostedRun> goOn(HostedRoom hosted, RunContinuation continuation) {
        return continuation.start(runsOf(hosted), hosted.openWith(rooms, clock), run -> take(hosted, run));
    }

    /** Leaves the cause of a run's failure where the room's page and tools look for it. */
    void recordFailure(HostedRoom hosted, RuntimeException error) {
        try {
            Room room = hosted.openWith(rooms, clock);
            ConvenedRooms convened = room.workspace().convened();
            if (Files.exists(hosted.log())) {
                FileNames.createPrivateFolder(convened.folder());
                convened.add(room.id(), hosted.log()).recordFailure(error);
            }
        } catch (RoomyxException unwritable) {
            error.addSuppressed(unwritable);
        }
    }

    private RunService runsOf(HostedRoom hosted) {
        Path directory = Path.of(hosted.directory());
        return new RunService(
                rooms,
                hosted.workspace(clock),
                new LogFolder(ProjectLayout.in(directory)),
                RunEnvironment.of(environment).in(directory).withNotes(note -> {}),
                this::findAgent);
    }

    private PricedAgent findAgent(String id, Surroundings surroundings) {
        AgentConfig agent = config.get().agent(id);
        return new PricedAgent(agent.runtime(surroundings), agent.price());
    }

    /** An agent has named the personas, so their files must pass the filter of secrets. */
    private void checkPersonas(HostedRoom hosted, RunChoices choices) {
        Path directory = Path.of(hosted.directory());
        PersonaLibrary library =
                new PersonaLibrary(ProjectLayout.find(directory, environment.home()), environment.home(), file -> {
                    AgentNamedFiles.check(file, directory, new Git(environment.variables()));
                    return Utf8.read(file, 1);
                });
        choices.personas().values().forEach(persona -> library.textOf(persona, directory));
    }

    private HostedRun take(HostedRoom hosted, PreparedRun prepared) {
        CloseStack resources = new CloseStack();
        try {
            ServedRoom served = ServedRoom.reserve(rooms, prepared.room());
            resources.add(served::close);
            RoomBudgets.Share share = budgets.open(agents.get(hosted.agentId()).dispatcher(), hosted.id());
            resources.add(share::close);
            ActiveRun run = prepared.attach(share);
            resources.add(run::close);
            run.keepTo(share);
            endpoints.serve(served, resources);
            return new HostedRun(prepared.room(), run, prepared.estimate(), share, resources);
        } catch (RuntimeException e) {
            resources.close();
            throw e;
        }
    }
}

package dev.roomyx.host.rooms;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.AgentConfig;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.host.inbox.ChatMessage;
import dev.roomyx.host.rooms.HostedRoomRunner.HostedRun;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.host.usage.UsageService;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Person;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.run.NewRoom;
import dev.roomyx.run.QuestionOpening;
import dev.roomyx.run.RunBounds;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunContinuation;
import dev.roomyx.text.RandomIds;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Starts the rooms that dispatchers convene, reports each one's verdict, and stops and continues them with their dispatcher. */
@Service
public final class HostedRoomService {
    private static final Logger LOGGER = LoggerFactory.getLogger(HostedRoomService.class);
    private static final int MAX_RUNNING = 32;
    private static final long SECONDS_TO_STOP = 15;

    /** A participant, with the id of its agent in {@code agents[]} and the name or file of its persona. */
    record SeatRequest(
            String id,
            @Nullable String name,
            @Nullable String agentRuntime,
            @Nullable String persona) {}

    private final CurrentConfig config;
    private final HostedRoomRepository repository;
    private final HostedRoomRunner runner;
    private final RoomService rooms;
    private final AgentRepository agents;
    private final AgentSupervisor supervisor;
    private final UsageService usage;
    private final Clock clock;

    /** The dispatcher of each room that a thread holds, by the room's id. */
    private final Map<String, String> dispatchersByRoom = new ConcurrentHashMap<>();

    private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThreads.named("room"));

    HostedRoomService(
            CurrentConfig config,
            HostedRoomRepository repository,
            HostedRoomRunner runner,
            RoomService rooms,
            AgentRepository agents,
            AgentSupervisor supervisor,
            UsageService usage,
            Clock clock) {
        this.config = config;
        this.repository = repository;
        this.runner = runner;
        this.rooms = rooms;
        this.agents = agents;
        this.supervisor = supervisor;
        this.usage = usage;
        this.clock = clock;
    }

    /** Continues those of a running dispatcher's rooms that had not ended when it, or the host, was stopped. */
    public synchronized void resumeAllOf(HostedAgent dispatcher) {
        // A room is let go only after its end is stored, so none that is missing here has ended unnoticed.
        Set<String> held = Set.copyOf(dispatchersByRoom.keySet());
        for (HostedRoom room : repository.running()) {
            if (room.agentId() == dispatcher.id() && !held.contains(room.id())) {
                launch(
                        dispatcher.name(),
                        room,
                        () -> holdAndReport(dispatcher.name(), room, () -> runner.resume(room)));
            }
        }
    }

    /** Waits until the rooms of a dispatcher that has been stopped have stopped too. */
    public void awaitStopOf(String dispatcher) {
        new Poller(Duration.ofSeconds(SECONDS_TO_STOP), Duration.ofMillis(25))
                .await(() -> !dispatchersByRoom.containsValue(dispatcher));
    }

    /**
     * Puts a question from a chat to the default roster, as {@code roomyx ask} does. The answer goes to that chat.
     *
     * @throws RoomyxException if the room cannot start
     */
    public void ask(HostedAgent dispatcher, String question, ChatMessage message) {
        convene(dispatcher, QuestionOpening.of(question, List.of()), List.of(), null, false, message.id());
    }

    /** Creates a room in the owner's directory and starts its debate. With no seats it has the default roster. */
    JsonObject start(
            HostedAgent owner,
            GoalEdit goal,
            List<SeatRequest> seats,
            @Nullable Long maxRounds,
            boolean allowsLargeRun) {
        return convene(owner, QuestionOpening.debating(goal), seats, maxRounds, allowsLargeRun, null);
    }

    private synchronized JsonObject convene(
            HostedAgent owner,
            QuestionOpening opening,
            List<SeatRequest> seats,
            @Nullable Long maxRounds,
            boolean allowsLargeRun,
            @Nullable Long askedBy) {
        if (seats.size() == 1 || (maxRounds != null && maxRounds < 1)) {
            throw new RoomyxException("A room needs at least two seats, and at least one round.");
        }
        requireCapacity(owner.dispatcher());
        List<Person> people = new ArrayList<>();

        Map<String, String> agentsBySeat = new LinkedHashMap<>();
        Map<String, String> personas = new LinkedHashMap<>();
        for (SeatRequest seat : seats) {

            people.add(new Person(seat.id(), requireNonNullElse(seat.name(), seat.id())));
            AgentConfig agent = config.get().agent(requireNonNullElse(seat.agentRuntime(), owner.runtime()));
            agentsBySeat.put(seat.id(), agent.id());
            if (seat.persona() != null) {
                personas.put(seat.id(), seat.persona());
            }
        }
        HostedRoom room = new HostedRoom(
                RandomIds.random("room-", 8),
                owner.id(),
                owner.directory(),
                HostedRoom.NO_FLAGS,
                HostedRoom.RUNNING,
                askedBy);
        RunChoices choices = RunChoices.NONE
                .withAgents(List.of(owner.runtime()))
                .withSeats(agentsBySeat, personas)
                .withBounds(RunBounds.ofRounds(maxRounds))
                .allowingLargeRun(allowsLargeRun);
        HostedRun run = runner.start(room, NewRoom.of(opening, choices).withRoster(people));
        boolean launched = false;
        try {
            repository.add(room);
            launched = launch(owner.dispatcher(), room, () -> holdAndReport(owner.dispatcher(), room, () -> run));
        } finally {
            if (!launched) {
                run.resources().close();
            }
        }
        return room.describe()
                .put("estimate", run.estimate())
                .put("watch", "Run `roomyx client` in " + room.directory());
    }

    private void requireCapacity(String dispatcher) {
        String limit = usage.budgetReached(dispatcher);
        if (limit != null) {
            throw new RoomyxException("No room can start, because the daily budget of " + limit + " is used up.");
        }
        if (dispatchersByRoom.size() >= MAX_RUNNING) {
            throw new RoomyxException(
                    "The host is at its limit of " + MAX_RUNNING + " running rooms. Wait for one to end.");
        }
    }

    /**
     * Gives a room a further run for the operator, with the host's agents and within its dispatcher's daily budget. The
     * dispatcher and the chat have had their verdict, and are not told again.
     *
     * @return whether the room is one of this host's
     * @throws RoomyxException if the dispatcher is stopped, its budget is used up, or the run is refused
     */
    public boolean goOn(String id, RunContinuation continuation) {
        HostedRoom room = repository.find(id).orElse(null);
        if (room == null) {
            return false;
        }
        String dispatcher = agents.get(room.agentId()).dispatcher();
        RoomyxException stopped =
                new RoomyxException("The room's dispatcher, " + dispatcher + ", is stopped. Start it first.");
        if (mustStop(dispatcher)) {
            throw stopped;
        }
        requireCapacity(dispatcher);
        HostedRun run = runner.goOn(room, continuation).orElse(null);
        if (run != null && !launch(dispatcher, room, () -> holdForOperator(dispatcher, room, run))) {
            run.resources().close();
            throw stopped;
        }
        return true;
    }

    private void holdForOperator(String dispatcher, HostedRoom room, HostedRun run) {
        try {
            run.holdForOperator(() -> mustStop(dispatcher));
        } catch (RuntimeException e) {
            runner.recordFailure(room, e);
            LOGGER.debug("The room {} failed", room.id(), e);
        }
    }

    /** Holds a run on a thread of its own, and returns whether it does. A room that must stop is left to {@link #resumeAllOf}. */
    private synchronized boolean launch(String dispatcher, HostedRoom room, Runnable holding) {
        if (mustStop(dispatcher)) {
            return false;
        }
        dispatchersByRoom.put(room.id(), dispatcher);
        threads.execute(() -> {
            try {
                holding.run();
            } finally {
                dispatchersByRoom.remove(room.id());
            }
        });
        return true;
    }

    private boolean mustStop(String dispatcher) {
        return threads.isShutdown() || !supervisor.isRunning(dispatcher);
    }

    private void holdAndReport(String dispatcher, HostedRoom room, Supplier<HostedRun> run) {
        String state = HostedRoom.COMPLETED;
        String text;
        try {
            text = run.get().hold(() -> mustStop(dispatcher), room.askedBy() != null);
        } catch (RuntimeException e) {
            runner.recordFailure(room, e);
            LOGGER.debug("The room {} failed", room.id(), e);
            state = HostedRoom.FAILED;
            text = e instanceof RoomyxException known ? known.getMessage() : "The room failed unexpectedly: " + e;
        }
        // A debate that has stopped with its dispatcher stays running in the database, for the next start.
        if (!mustStop(dispatcher)) {
            repository.finish(room, state, text);
        }
    }

    JsonObject status(HostedAgent owner, String id) {
        HostedRoom hosted = find(owner, id);
        Room room = hosted.openWith(rooms, clock);
        return new JsonObject()
                .put("room_id", id)
                .put("status", hosted.state())
                .put("state", room.status())
                .put("verdict", room.verdict());
    }

    /** Posts an owner's command to a room of this dispatcher's. It is an error if the room has ended. */
    Posted steer(HostedAgent owner, String id, Order order) {
        HostedRoom hosted = find(owner, id);
        if (!hosted.state().equals(HostedRoom.RUNNING)) {
            throw new RoomyxException("The room " + id + " has ended, so nobody would take the command.");
        }
        return hosted.openWith(rooms, clock).post(order);
    }

    private HostedRoom find(HostedAgent owner, String id) {
        return repository
                .find(owner, id)
                .orElseThrow(() ->
                        new RoomyxException("You have no room \"" + id + "\". Use the room_id that room_start gave."));
    }

    /** Stops every debate, and waits for that. Their logs let the next host continue them. */
    public void stopAll() {
        synchronized (this) {
            threads.shutdown();
        }
        try {
            threads.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

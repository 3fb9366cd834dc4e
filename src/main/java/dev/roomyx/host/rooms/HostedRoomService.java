package dev.roomyx.host.rooms;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.AgentConfig;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Person;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.text.RandomIds;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Starts the rooms that dispatchers convene, reports each one's verdict, and continues them after a restart of the host. */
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
    private final Clock clock;
    private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThreads.named("room"));

    HostedRoomService(
            CurrentConfig config,
            HostedRoomRepository repository,
            HostedRoomRunner runner,
            RoomService rooms,
            Clock clock) {
        this.config = config;
        this.repository = repository;
        this.runner = runner;
        this.rooms = rooms;
        this.clock = clock;
    }

    /** Continues the rooms that had not ended. */
    public void recover() {
        repository.running().forEach(this::launch);
    }

    /** Creates a room in the owner's directory and starts its debate. With no seats it has the default roster. */
    synchronized JsonObject start(HostedAgent owner, GoalEdit goal, List<SeatRequest> seats, @Nullable Long maxRounds) {
        if (seats.size() == 1 || (maxRounds != null && maxRounds < 1)) {
            throw new RoomyxException("A room needs at least two seats, and at least one round.");
        }
        if (repository.running().size() >= MAX_RUNNING) {
            throw new RoomyxException(
                    "The host is at its limit of " + MAX_RUNNING + " running rooms. Wait for one to end.");
        }
        List<Person> people = new ArrayList<>();
        if (seats.isEmpty()) {
            people.addAll(AgentSeatFactory.DEFAULT_ROSTER);
        }
        Map<String, String> agents = new LinkedHashMap<>();
        Map<String, String> personas = new LinkedHashMap<>();
        for (SeatRequest seat : seats) {
            if (seat.id().contains("=")) {
                throw new RoomyxException("The seat's id \"" + seat.id() + "\" must not contain \"=\".");
            }
            people.add(new Person(seat.id(), requireNonNullElse(seat.name(), seat.id())));
            AgentConfig agent = config.get().agent(requireNonNullElse(seat.agentRuntime(), owner.runtime()));
            agents.put(seat.id(), agent.id());
            if (seat.persona() != null) {
                personas.put(seat.id(), seat.persona());
            }
        }
        HostedRoomOptions options = new HostedRoomOptions(
                owner.runtime(), requireNonNullElse(maxRounds, RunLimits.DEFAULT.rounds()), agents, personas);
        HostedRoom room = new HostedRoom(
                RandomIds.random("room-", 8), owner.id(), owner.directory(), options.toStored(), HostedRoom.RUNNING);
        HostedRoomIgnoreFile.add(room);
        rooms.create(room.workspace(clock), room.log(), goal, people);
        repository.add(room);
        launch(room);
        return room.describe().put("watch", "Run `roomyx client` in " + room.directory());
    }

    /** A room that is started while the host stops is left to the next host. */
    private synchronized void launch(HostedRoom room) {
        if (!threads.isShutdown()) {
            threads.execute(() -> runAndReport(room));
        }
    }

    private void runAndReport(HostedRoom room) {
        String state = HostedRoom.COMPLETED;
        String text;
        try {
            text = runner.run(room, threads::isShutdown);
        } catch (RuntimeException e) {
            LOGGER.debug("The room {} failed", room.id(), e);
            state = HostedRoom.FAILED;
            text = e instanceof RoomyxException known ? known.getMessage() : "The room failed unexpectedly: " + e;
        }
        // A debate that the host's shutdown has stopped stays running in the database, for the next host.
        if (!threads.isShutdown()) {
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

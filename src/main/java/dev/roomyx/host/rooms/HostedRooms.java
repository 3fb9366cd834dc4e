package dev.roomyx.host.rooms;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.seat.AgentSeatFactory;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.install.Machine;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomLog;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.query.RoomReader;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.report.ReportFormat;
import dev.roomyx.report.VerdictTable;
import dev.roomyx.storage.FileNames;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Utf8;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts rooms, follows them to their verdict, and continues them after a restart of the host. */
public final class HostedRooms implements AutoCloseable {
    /** A participant, with the id of its agent in {@code agents[]} and the name or file of its persona. */
    record Seat(
            String id,
            @Nullable String name,
            @Nullable String agentRuntime,
            @Nullable String persona) {}

    record Row(String id, long agentId, String directory, String flags, String state) {
        Path log() {
            return Path.of(directory, ".roomyx/rooms/logs", id + ".jsonl");
        }
    }

    private final HostConfig config;
    private final HostRoot root;
    private final HostDatabase store;
    private final AgentInbox inbox;
    private final Machine machine;
    private final Surroundings surroundings;
    private final Set<Process> children = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public HostedRooms(
            HostConfig config,
            HostRoot root,
            HostDatabase store,
            AgentInbox inbox,
            Machine machine,
            Surroundings surroundings) {
        this.config = config;
        this.root = root;
        this.store = store;
        this.inbox = inbox;
        this.machine = machine;
        this.surroundings = surroundings;
    }

    /** Continues the rooms that had not ended. */
    public void recover() {
        store.list(Row.class, "select * from rooms where state = 'running'").forEach(this::launch);
    }

    JsonObject start(HostedAgent owner, GoalEdit goal, List<Seat> seats, @Nullable Long maxRounds) {
        if (seats.size() == 1 || (maxRounds != null && maxRounds < 1)) {
            throw new RoomyxException("A room needs at least two seats, and at least one round.");
        }
        List<String> flags = new ArrayList<>(List.of(
                "--agent=" + owner.runtime(),
                "--max-rounds=" + requireNonNullElse(maxRounds, RunLimits.DEFAULT.rounds())));
        for (Seat seat : seats) {
            flags.add("--seat=" + seat.id() + "="
                    + config.agent(requireNonNullElse(seat.agentRuntime(), owner.runtime()))
                            .id());
            flags.addAll(seat.persona() == null ? List.of() : List.of("--persona=" + seat.id() + "=" + seat.persona()));
        }
        List<Person> people = seats.isEmpty()
                ? AgentSeatFactory.DEFAULT_ROSTER
                : seats.stream()
                        .map(seat -> new Person(seat.id(), requireNonNullElse(seat.name(), seat.id())))
                        .toList();
        Row room = new Row(
                RandomIds.random("room-", 8),
                owner.id(),
                owner.directory(),
                new JsonObject().put("flags", flags).toString(),
                "running");
        workspace(room).logs().create(room.log(), goal.create(people.size()), people);
        store.update(
                "insert into rooms (id, agent_id, directory, flags) values (?, ?, ?, ?)",
                room.id(),
                room.agentId(),
                room.directory(),
                room.flags());
        launch(room);
        return new JsonObject()
                .put("room_id", room.id())
                .put("status", room.state())
                .put("log", room.log().toString())
                .put("watch", "Run `roomyx client` in " + room.directory());
    }

    private synchronized void launch(Row room) {
        List<String> command = new ArrayList<>(machine.launch());
        command.addAll(List.of(
                "run",
                room.log().toString(),
                "--no-tui",
                "--registry=" + workspace(room).registry().file()));
        command.addAll(Json.parseObject(room.flags()).strings("flags"));
        Path errors = root.touch("logs/rooms/" + room.id() + ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(new File(room.directory()))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(errors.toFile());
        builder.environment().clear();
        builder.environment().putAll(surroundings.environment());
        builder.environment().remove("CODEX_HOME");
        builder.environment()
                .putAll(Map.of(
                        HostRoot.ROOT_VARIABLE,
                        root.directory().toString(),
                        HostRoot.CONFIG_VARIABLE,
                        root.config().toString()));
        try {
            Process child = builder.start();
            children.add(child);
            surroundings.started().accept(child.toHandle());
            CompletableFuture<Void> unused = child.onExit().thenRun(() -> {
                children.remove(child);
                if (!closed) {
                    ended(room, child.exitValue(), errors);
                }
            });
        } catch (IOException e) {
            finish(room, "failed", "The room could not be started: " + RoomyxException.reason(e));
        }
    }

    private void ended(Row room, int exitCode, Path errors) {
        try (LogSnapshot log = workspace(room).logs().open(room.log()).snapshot()) {
            if (exitCode != 0 && exitCode != 2) {
                throw new RoomyxException("The room's process ended with code " + exitCode + ". "
                        + SafeText.excerpt(Utf8.read(errors, 1), 1_000));
            }
            Verdict verdict = Verdict.of(log.firstState(), log.after(0));
            Candidate winner = verdict.winner();
            String words = Stream.of(log.lastSeq(), winner == null ? 0 : winner.seq())
                    .map(log::find)
                    .filter(Objects::nonNull)
                    .map(Message::body)
                    .collect(joining("\n\n"));
            finish(
                    room,
                    "completed",
                    words + "\n\n" + VerdictTable.of(verdict, log) + "\nReport: "
                            + ReportFormat.placeBeside(room.log(), machine.clock()));
        } catch (RoomyxException e) {
            finish(room, "failed", e.getMessage());
        }
        FileNames.delete(errors);
    }

    private void finish(Row room, String state, String text) {
        store.atomically(() -> {
            store.update("update rooms set state = ? where id = ?", state, room.id());
            inbox.acceptCompletion(room.agentId(), "room", room.id(), state, text);
        });
    }

    JsonObject status(HostedAgent owner, String id) {
        Row room = find(owner, id);
        RoomLog log = workspace(room).logs().open(room.log());
        RoomReader reader = new RoomReader(log, new OwnerQueue(log, machine.clock()));
        return new JsonObject()
                .put("room_id", id)
                .put("status", room.state())
                .put("state", reader.status())
                .put("verdict", reader.verdict());
    }

    Posted steer(HostedAgent owner, String id, Order order) {
        Row room = find(owner, id);
        if (!room.state().equals("running")) {
            throw new RoomyxException("The room " + id + " has ended, so nobody would take the command.");
        }
        Workspace workspace = workspace(room);
        return workspace.withInbox(workspace.logs().open(room.log()), queue -> queue.post(order));
    }

    private Row find(HostedAgent owner, String id) {
        return store.first(Row.class, "select * from rooms where id = ? and agent_id = ?", id, owner.id())
                .orElseThrow(() ->
                        new RoomyxException("You have no room \"" + id + "\". Use the room_id that room_start gave."));
    }

    private Workspace workspace(Row room) {
        return new Workspace(ProjectLayout.in(Path.of(room.directory())).registry(), null, machine.clock(), note -> {});
    }

    /** Ends the rooms' processes. Their logs let the next host continue them. */
    @Override
    public synchronized void close() {
        closed = true;
        children.forEach(Process::destroy);
        children.forEach(child ->
                child.onExit().completeOnTimeout(child, 5, TimeUnit.SECONDS).join());
    }
}

package dev.roomyx.host.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.CursorPage;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts, stops and remembers workflow runs. Each ends in one completion for its owner. */
public final class WorkflowService {
    private static final int MAX_CONCURRENCY = 16;
    static final int MAX_RUNNING = 8;
    private static final long STACK_BYTES = 64 << 20;

    record Row(
            long number,
            String id,
            long agentId,
            String name,
            String description,
            String state,
            String output,
            String progress,
            String startedAt)
            implements ToJson {
        @Override
        public JsonObject toJson() {
            return new JsonObject()
                    .put("run_id", id)
                    .put("name", name)
                    .put("description", description)
                    .put("status", state)
                    .put("started_at", startedAt);
        }
    }

    private record Live(long owner, WorkflowRun run, CompletableFuture<Boolean> ended) {}

    private final HostDatabase store;
    private final AgentInbox inbox;
    private final TeammateService teammates;
    private final Clock clock;
    private final Duration stepLimit;
    private final Map<String, Live> live = new ConcurrentHashMap<>();
    private final Semaphore places = new Semaphore(MAX_RUNNING);

    /** Fails a script that computes for {@code stepLimit} without waiting for an agent. */
    public WorkflowService(
            HostDatabase store, AgentInbox inbox, TeammateService teammates, Clock clock, Duration stepLimit) {
        this.store = store;
        this.inbox = inbox;
        this.teammates = teammates;
        this.clock = clock;
        this.stepLimit = stepLimit;
    }

    /** Ends the runs that the last host left, and tells their owners. */
    public void recover() {
        store.list(Row.class, "select * from workflow_runs where state = 'running'")
                .forEach(row -> finish(row.id(), "stopped", "The host was restarted while it ran.", row.progress()));
    }

    /** Returns the run's id once the script has compiled. */
    String start(HostedAgent owner, WorkflowScript script, @Nullable Object args, @Nullable Long concurrency) {
        if (concurrency != null && (concurrency < 1 || concurrency > MAX_CONCURRENCY)) {
            throw new RoomyxException("max_concurrency must be from 1 to " + MAX_CONCURRENCY + ".");
        }
        if (!places.tryAcquire()) {
            throw new RoomyxException(
                    "The host is at its limit of " + MAX_RUNNING + " running workflows. Wait for one to end.");
        }
        String id = RandomIds.random("wf-", 8);
        Live run = new Live(
                owner.id(),
                new WorkflowRun(
                        owner, teammates, inbox, concurrency == null ? MAX_CONCURRENCY : concurrency.intValue()),
                new CompletableFuture<>());
        CompletableFuture<String> problem = new CompletableFuture<>();
        Thread thread = new Thread(null, () -> run(id, run, script, args, problem), "workflow", STACK_BYTES);
        thread.setDaemon(true);
        try {
            thread.start();
        } catch (OutOfMemoryError noThread) {
            places.release();
            throw new RoomyxException("Cannot start a thread for the workflow: " + noThread.getMessage(), noThread);
        }
        if (!problem.join().isEmpty()) {
            throw new RoomyxException(problem.join());
        }
        return id;
    }

    private void run(
            String id, Live run, WorkflowScript script, @Nullable Object args, CompletableFuture<String> problem) {
        String state = "failed";
        String output;
        try (QuickJsSandbox interpreter = new QuickJsSandbox(stepLimit)) {
            interpreter
                    .send(new JsonObject()
                            .put("type", "load")
                            .put("source", script.body())
                            .put("args", args))
                    .forEach(failure -> {
                        throw new RoomyxException(failure.string("text"));
                    });
            store.update(
                    "insert into workflow_runs (id, agent_id, name, description, started_at) values (?, ?, ?, ?, ?)",
                    id,
                    run.owner(),
                    script.name(),
                    script.description(),
                    Timestamps.now(clock));
            live.put(id, run);
            problem.complete("");
            String result = run.run().execute(interpreter);
            state = result == null ? "stopped" : "completed";
            output = requireNonNullElse(result, "It was stopped.");
        } catch (RuntimeException | Error e) {
            output = requireNonNullElse(e.getMessage(), e.toString());
        }
        try {
            if (!problem.complete(output)) {
                finish(id, state, output, run.run().progress().toString());
            }
        } finally {
            live.remove(id);
            places.release();
            run.ended().complete(true);
        }
    }

    private void finish(String id, String state, String output, String progress) {
        store.atomically(() -> store.first(
                        Row.class, "select * from workflow_runs where id = ? and state = 'running'", id)
                .ifPresent(row -> {
                    store.update(
                            "update workflow_runs set state = ?, output = ?, progress = ? where id = ?",
                            state,
                            output.length() > 4_000 ? SafeText.excerpt(output, 4_000) : output,
                            progress,
                            id);
                    inbox.acceptCompletion(row.agentId(), "workflow", id, state, output);
                }));
    }

    JsonObject status(HostedAgent owner, String id) {
        Live run = live.get(id);
        Row row = store.first(Row.class, "select * from workflow_runs where id = ? and agent_id = ?", id, owner.id())
                .orElseThrow(() ->
                        new RoomyxException("You have no workflow run \"" + id + "\". workflow_list gives the ids."));
        return row.toJson()
                .putAll(run != null ? run.run().progress() : Json.parseObject(row.progress()))
                .put("output", row.output().isEmpty() ? null : row.output());
    }

    JsonObject stop(HostedAgent owner, String id) {
        status(owner, id);
        stopAndWait(Stream.ofNullable(live.get(id)).toList());
        return status(owner, id);
    }

    JsonObject list(HostedAgent owner, CursorPage paging) {
        List<Row> fetched = store.list(
                Row.class,
                "select * from workflow_runs where agent_id = ? and number < ? order by number desc limit ?",
                owner.id(),
                paging.before(),
                paging.fetch());
        return paging.finish(new JsonObject().put("runs", paging.page(fetched)), fetched, Row::number);
    }

    /** Asks an owner's runs to stop, and does not wait. */
    public void stopAllOf(HostedAgent owner) {
        live.values().stream()
                .filter(run -> run.owner() == owner.id())
                .forEach(run -> run.run().stop());
    }

    public void stopAll() {
        stopAndWait(List.copyOf(live.values()));
    }

    private void stopAndWait(List<Live> runs) {
        runs.forEach(run -> run.run().stop());
        runs.forEach(run -> run.ended()
                .copy()
                .completeOnTimeout(false, stepLimit.plusSeconds(5).toMillis(), TimeUnit.MILLISECONDS)
                .join());
    }
}

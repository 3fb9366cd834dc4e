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

    record StoredRun(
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

    private record ActiveRun(long owner, WorkflowRun run, CompletableFuture<Boolean> ended) {}

    private final HostDatabase database;
    private final AgentInbox inbox;
    private final TeammateService teammates;
    private final Clock clock;
    private final Duration stepLimit;
    private final Map<String, ActiveRun> active = new ConcurrentHashMap<>();
    private final Semaphore permits = new Semaphore(MAX_RUNNING);

    /** Fails a script that computes for {@code stepLimit} without waiting for an agent. */
    public WorkflowService(
            HostDatabase database, AgentInbox inbox, TeammateService teammates, Clock clock, Duration stepLimit) {
        this.database = database;
        this.inbox = inbox;
        this.teammates = teammates;
        this.clock = clock;
        this.stepLimit = stepLimit;
    }

    /** Ends the runs that the last host left, and tells their owners. */
    public void recover() {
        database.list(StoredRun.class, "select * from workflow_runs where state = 'running'")
                .forEach(stored ->
                        finish(stored.id(), "stopped", "The host was restarted while it ran.", stored.progress()));
    }

    /** Returns the run's id once the script has compiled. */
    String start(HostedAgent owner, WorkflowScript script, @Nullable Object args, @Nullable Long concurrency) {
        if (concurrency != null && (concurrency < 1 || concurrency > MAX_CONCURRENCY)) {
            throw new RoomyxException("max_concurrency must be from 1 to " + MAX_CONCURRENCY + ".");
        }
        if (!permits.tryAcquire()) {
            throw new RoomyxException(
                    "The host is at its limit of " + MAX_RUNNING + " running workflows. Wait for one to end.");
        }
        String id = RandomIds.random("wf-", 8);
        ActiveRun run = new ActiveRun(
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
            permits.release();
            throw new RoomyxException("Cannot start a thread for the workflow: " + noThread.getMessage(), noThread);
        }
        if (!problem.join().isEmpty()) {
            throw new RoomyxException(problem.join());
        }
        return id;
    }

    private void run(
            String id, ActiveRun run, WorkflowScript script, @Nullable Object args, CompletableFuture<String> problem) {
        String state = "failed";
        String output;
        try (QuickJsSandbox sandbox = new QuickJsSandbox(stepLimit)) {
            sandbox.send(new JsonObject()
                            .put("type", "load")
                            .put("source", script.body())
                            .put("args", args))
                    .forEach(failure -> {
                        throw new RoomyxException(failure.string("text"));
                    });
            database.update(
                    "insert into workflow_runs (id, agent_id, name, description, started_at) values (?, ?, ?, ?, ?)",
                    id,
                    run.owner(),
                    script.name(),
                    script.description(),
                    Timestamps.now(clock));
            active.put(id, run);
            problem.complete("");
            String result = run.run().execute(sandbox);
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
            active.remove(id);
            permits.release();
            run.ended().complete(true);
        }
    }

    private void finish(String id, String state, String output, String progress) {
        database.atomically(() -> database.first(
                        StoredRun.class, "select * from workflow_runs where id = ? and state = 'running'", id)
                .ifPresent(stored -> {
                    database.update(
                            "update workflow_runs set state = ?, output = ?, progress = ? where id = ?",
                            state,
                            output.length() > 4_000 ? SafeText.excerpt(output, 4_000) : output,
                            progress,
                            id);
                    inbox.acceptCompletion(stored.agentId(), "workflow", id, state, output);
                }));
    }

    JsonObject status(HostedAgent owner, String id) {
        ActiveRun run = active.get(id);
        StoredRun stored = database.first(
                        StoredRun.class, "select * from workflow_runs where id = ? and agent_id = ?", id, owner.id())
                .orElseThrow(() ->
                        new RoomyxException("You have no workflow run \"" + id + "\". workflow_list gives the ids."));
        return stored.toJson()
                .putAll(run != null ? run.run().progress() : Json.parseObject(stored.progress()))
                .put("output", stored.output().isEmpty() ? null : stored.output());
    }

    JsonObject stop(HostedAgent owner, String id) {
        status(owner, id);
        stopAndWait(Stream.ofNullable(active.get(id)).toList());
        return status(owner, id);
    }

    JsonObject list(HostedAgent owner, CursorPage paging) {
        List<StoredRun> fetched = database.list(
                StoredRun.class,
                "select * from workflow_runs where agent_id = ? and number < ? order by number desc limit ?",
                owner.id(),
                paging.before(),
                paging.rowsToFetch());
        return paging.addCursor(new JsonObject().put("runs", paging.visibleRows(fetched)), fetched, StoredRun::number);
    }

    /** Asks an owner's runs to stop, and does not wait. */
    public void stopAllOf(HostedAgent owner) {
        active.values().stream()
                .filter(run -> run.owner() == owner.id())
                .forEach(run -> run.run().stop());
    }

    public void stopAll() {
        stopAndWait(List.copyOf(active.values()));
    }

    private void stopAndWait(List<ActiveRun> runs) {
        runs.forEach(run -> run.run().stop());
        runs.forEach(run -> run.ended()
                .copy()
                .completeOnTimeout(false, stepLimit.plusSeconds(5).toMillis(), TimeUnit.MILLISECONDS)
                .join());
    }
}

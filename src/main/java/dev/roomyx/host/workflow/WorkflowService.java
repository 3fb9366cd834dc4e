package dev.roomyx.host.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.WorkflowResultEvent;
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
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;

/**
 * Starts, stops and stores workflow runs. Each run has a thread of its own. However it ends, its owner gets exactly one
 * completion in its inbox.
 */
public final class WorkflowService {
    static final int MAX_RUNNING = 8;
    private static final int MAX_CONCURRENCY = 16;
    private static final int MAX_STORED_OUTPUT_CHARS = 4_000;
    /** The JavaScript engine recurses on the Java stack. */
    private static final long STACK_BYTES = 64 << 20;

    /** A row of {@code workflow_runs}. Its {@code number} orders the runs, and its {@code progress} is JSON. */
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

    /**
     * A run that has a thread.
     *
     * @param started completes once the script has compiled and the run is stored, or fails with the reason why not
     * @param ended completes when the thread is done
     */
    private record ActiveRun(
            String id, WorkflowRun run, CompletableFuture<Boolean> started, CompletableFuture<Boolean> ended) {}

    private final HostDatabase database;
    private final AgentInbox inbox;
    private final TeammateService teammates;
    private final Clock clock;
    private final Duration stepLimit;
    private final Map<String, ActiveRun> activeRuns = new ConcurrentHashMap<>();
    private final Semaphore permits = new Semaphore(MAX_RUNNING);

    /** Makes a service that fails a script which computes for {@code stepLimit} without waiting for an agent. */
    public WorkflowService(
            HostDatabase database, AgentInbox inbox, TeammateService teammates, Clock clock, Duration stepLimit) {
        this.database = database;
        this.inbox = inbox;
        this.teammates = teammates;
        this.clock = clock;
        this.stepLimit = stepLimit;
    }

    /** Marks the runs that the last host left unfinished as stopped, and tells their owners. */
    public void recover() {
        for (StoredRun run : database.list(StoredRun.class, "select * from workflow_runs where state = 'running'")) {
            finish(run.id(), "stopped", "The host was restarted while it ran.", run.progress());
        }
    }

    @EventListener
    void onAgentResult(WorkflowResultEvent event) {
        activeRunsOf(requireNonNull(event.agent().ownerId())).forEach(run -> run.offer(event));
    }

    /**
     * Starts a run, and returns its id once the script has compiled.
     *
     * @throws RoomyxException if the script does not compile, or too many workflows run. Nothing is stored then.
     */
    String start(HostedAgent owner, WorkflowScript script, @Nullable Object args, @Nullable Long maxConcurrency) {
        long concurrency = requireNonNullElse(maxConcurrency, (long) MAX_CONCURRENCY);
        if (concurrency < 1 || concurrency > MAX_CONCURRENCY) {
            throw new RoomyxException("max_concurrency must be from 1 to " + MAX_CONCURRENCY + ".");
        }
        String id = RandomIds.random("wf-", 8);
        WorkflowRun run = new WorkflowRun(
                owner,
                teammates,
                (int) concurrency,
                progress ->
                        database.update("update workflow_runs set progress = ? where id = ?", progress.toString(), id));
        ActiveRun active = new ActiveRun(id, run, new CompletableFuture<>(), new CompletableFuture<>());
        startThread(() -> runToEnd(active, script, args));
        try {
            active.started().join();
        } catch (CompletionException e) {
            throw new RoomyxException(messageOf(requireNonNull(e.getCause())), e);
        }
        return active.id();
    }

    /** Takes a permit, which the work must release. */
    private void startThread(Runnable work) {
        Thread thread = new Thread(null, work, "workflow", STACK_BYTES);
        thread.setDaemon(true);
        if (!permits.tryAcquire()) {
            throw new RoomyxException(
                    "The host is at its limit of " + MAX_RUNNING + " running workflows. Wait for one to end.");
        }
        try {
            thread.start();
        } catch (OutOfMemoryError noThread) {
            permits.release();
            throw new RoomyxException("Cannot start a thread for the workflow: " + noThread.getMessage(), noThread);
        }
    }

    private void runToEnd(ActiveRun active, WorkflowScript script, @Nullable Object args) {
        try {
            String returnValue = loadAndExecute(active, script, args);
            if (returnValue != null) {
                finish(active, "completed", returnValue);
            } else {
                finish(active, "stopped", "It was stopped.");
            }
        } catch (RuntimeException | Error e) {
            boolean toldCaller = active.started().completeExceptionally(e);
            if (!toldCaller) {
                finish(active, "failed", messageOf(e));
            }
        } finally {
            activeRuns.remove(active.id());
            permits.release();
            active.ended().complete(true);
        }
    }

    private @Nullable String loadAndExecute(ActiveRun active, WorkflowScript script, @Nullable Object args) {
        try (QuickJsSandbox sandbox = new QuickJsSandbox(stepLimit)) {
            List<JsonObject> failures = sandbox.send(new JsonObject()
                    .put("type", "load")
                    .put("source", script.body())
                    .put("args", args));
            if (!failures.isEmpty()) {
                throw new RoomyxException(failures.get(0).string("text"));
            }
            database.update(
                    "insert into workflow_runs (id, agent_id, name, description, started_at) values (?, ?, ?, ?, ?)",
                    active.id(),
                    active.run().ownerId(),
                    script.name(),
                    script.description(),
                    Timestamps.now(clock));
            activeRuns.put(active.id(), active);
            active.started().complete(true);
            return active.run().execute(sandbox);
        }
    }

    private static String messageOf(Throwable failure) {
        return requireNonNullElse(failure.getMessage(), failure.toString());
    }

    private void finish(ActiveRun active, String state, String output) {
        finish(active.id(), state, output, active.run().progress().toString());
    }

    /** Stores a run's end and queues its owner's completion, in one transaction. A run that has ended is left as it is. */
    private void finish(String id, String state, String output, String progress) {
        String storedOutput =
                output.length() > MAX_STORED_OUTPUT_CHARS ? SafeText.excerpt(output, MAX_STORED_OUTPUT_CHARS) : output;
        database.atomically(() -> {
            Optional<StoredRun> running = database.first(
                    StoredRun.class, "select * from workflow_runs where id = ? and state = 'running'", id);
            if (running.isPresent()) {
                database.update(
                        "update workflow_runs set state = ?, output = ?, progress = ? where id = ?",
                        state,
                        storedOutput,
                        progress,
                        id);
                inbox.acceptCompletion(running.get().agentId(), "workflow", id, state, output);
            }
        });
    }

    /** The result of {@code workflow_status}. */
    JsonObject status(HostedAgent owner, String id) {
        return describe(findOwned(owner, id));
    }

    private static JsonObject describe(StoredRun run) {
        return run.toJson()
                .putAll(Json.parseObject(run.progress()))
                .put("output", run.output().isEmpty() ? null : run.output());
    }

    /** Describes the runs of one owner that have not ended, and its latest {@code ended} others, oldest first. */
    public List<JsonObject> runsOf(HostedAgent owner, int ended) {
        List<StoredRun> runs = database.list(StoredRun.class, """
                select * from workflow_runs where agent_id = ? and (state = 'running' or number in (
                  select number from workflow_runs where agent_id = ? and state <> 'running' order by number desc limit ?))
                order by number""", owner.id(), owner.id(), ended);
        return runs.stream()
                .map(run -> describe(run).put("dispatcher", owner.dispatcher()).put("owner", owner.name()))
                .toList();
    }

    /** The id of the agent that started a run. */
    public Optional<Long> ownerOf(String id) {
        return database.first(Long.class, "select agent_id from workflow_runs where id = ?", id);
    }

    /** Stops a run if it has not ended, waits for that, and returns its status. */
    public JsonObject stop(HostedAgent owner, String id) {
        ActiveRun active = activeRuns.get(findOwned(owner, id).id());
        if (active != null) {
            stopAndWait(List.of(active));
        }
        return status(owner, id);
    }

    private StoredRun findOwned(HostedAgent owner, String id) {
        return database.first(
                        StoredRun.class, "select * from workflow_runs where id = ? and agent_id = ?", id, owner.id())
                .orElseThrow(() ->
                        new RoomyxException("You have no workflow run \"" + id + "\". workflow_list gives the ids."));
    }

    /** One page of an owner's runs, newest first. */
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
        activeRunsOf(owner.id()).forEach(WorkflowRun::stop);
    }

    private List<WorkflowRun> activeRunsOf(long ownerId) {
        return activeRuns.values().stream()
                .map(ActiveRun::run)
                .filter(run -> run.ownerId() == ownerId)
                .toList();
    }

    /** Stops every run, and waits for that. */
    public void stopAll() {
        stopAndWait(List.copyOf(activeRuns.values()));
    }

    /** A script that computes sees the request only when its step ends, so the wait outlasts the step limit. */
    private void stopAndWait(List<ActiveRun> runs) {
        runs.forEach(active -> active.run().stop());
        long waitMillis = stepLimit.plusSeconds(5).toMillis();
        for (ActiveRun active : runs) {
            active.ended()
                    .copy()
                    .completeOnTimeout(false, waitMillis, TimeUnit.MILLISECONDS)
                    .join();
        }
    }
}

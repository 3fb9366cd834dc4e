package dev.roomyx.host.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.HostTimeLimits;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.WorkflowResultEvent;
import dev.roomyx.host.store.CursorPage;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.host.workflow.WorkflowRunRepository.StoredRun;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.RandomIds;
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
import org.springframework.stereotype.Service;

/**
 * Starts, stops and describes workflow runs. Each run has a thread of its own. However it ends, its owner gets exactly one
 * completion in its inbox.
 */
@Service
public final class WorkflowService {
    static final int MAX_RUNNING = 8;
    private static final int MAX_CONCURRENCY = 16;

    /** The JavaScript engine recurses on the Java stack. */
    private static final long STACK_BYTES = 64 << 20;

    /**
     * A run that has a thread.
     *
     * @param started completes once the script has compiled and the run is stored, or fails with the reason why not
     * @param ended completes when the thread is done
     */
    private record ActiveRun(
            String id, WorkflowRun run, CompletableFuture<Boolean> started, CompletableFuture<Boolean> ended) {}

    private final WorkflowRunRepository repository;
    private final TeammateService teammates;
    private final Duration stepLimit;
    private final Map<String, ActiveRun> activeRuns = new ConcurrentHashMap<>();
    private final Semaphore permits = new Semaphore(MAX_RUNNING);

    public WorkflowService(
            HostDatabase database, AgentInbox inbox, TeammateService teammates, Clock clock, HostTimeLimits limits) {
        this.repository = new WorkflowRunRepository(database, inbox, clock);
        this.teammates = teammates;
        this.stepLimit = limits.scriptStep();
    }

    /** Marks the runs that the last host left unfinished as stopped, and tells their owners. */
    public void recover() {
        for (StoredRun run : repository.running()) {
            repository.finish(run.id(), "stopped", "The host was restarted while it ran.", run.progress());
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
        WorkflowRun run =
                new WorkflowRun(owner, teammates, (int) concurrency, progress -> repository.saveProgress(id, progress));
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
            repository.add(active.id(), active.run().ownerId(), script);
            activeRuns.put(active.id(), active);
            active.started().complete(true);
            return active.run().execute(sandbox);
        }
    }

    private static String messageOf(Throwable failure) {
        return requireNonNullElse(failure.getMessage(), failure.toString());
    }

    private void finish(ActiveRun active, String state, String output) {
        repository.finish(active.id(), state, output, active.run().progress().toString());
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
        return repository.runningAndLatest(owner, ended).stream()
                .map(run -> describe(run).put("dispatcher", owner.dispatcher()).put("owner", owner.name()))
                .toList();
    }

    /** The id of the agent that started a run. */
    public Optional<Long> ownerOf(String id) {
        return repository.ownerOf(id);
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
        return repository
                .find(owner, id)
                .orElseThrow(() ->
                        new RoomyxException("You have no workflow run \"" + id + "\". workflow_list gives the ids."));
    }

    /** One page of an owner's runs, newest first. */
    JsonObject list(HostedAgent owner, CursorPage paging) {
        List<StoredRun> fetched = repository.page(owner, paging);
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

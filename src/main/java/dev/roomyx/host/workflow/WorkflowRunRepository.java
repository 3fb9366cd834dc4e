package dev.roomyx.host.workflow;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.CursorPage;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Stores workflow runs, with their progress and the start of their output. */
final class WorkflowRunRepository {
    private static final int MAX_STORED_OUTPUT_CHARS = 4_000;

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

    private final HostDatabase database;
    private final AgentInbox inbox;
    private final Clock clock;

    WorkflowRunRepository(HostDatabase database, AgentInbox inbox, Clock clock) {
        this.database = database;
        this.inbox = inbox;
        this.clock = clock;
    }

    /** Stores a new run, as running. */
    void add(String id, long ownerId, WorkflowScript script) {
        database.update(
                "insert into workflow_runs (id, agent_id, name, description, started_at) values (?, ?, ?, ?, ?)",
                id,
                ownerId,
                script.name(),
                script.description(),
                Timestamps.now(clock));
    }

    void saveProgress(String id, JsonObject progress) {
        database.update("update workflow_runs set progress = ? where id = ?", progress.toString(), id);
    }

    /** Stores a run's end and queues its owner's completion, in one transaction. A run that has ended is left as it is. */
    void finish(String id, String state, String output, String progress) {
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

    List<StoredRun> running() {
        return database.list(StoredRun.class, "select * from workflow_runs where state = 'running'");
    }

    /** An owner's runs that have not ended, and its latest {@code ended} others, oldest first. */
    List<StoredRun> runningAndLatest(HostedAgent owner, int ended) {
        return database.list(StoredRun.class, """
                select * from workflow_runs where agent_id = ? and (state = 'running' or number in (
                  select number from workflow_runs where agent_id = ? and state <> 'running' order by number desc limit ?))
                order by number""", owner.id(), owner.id(), ended);
    }

    /** The rows to fetch for one page of an owner's runs, newest first. */
    List<StoredRun> page(HostedAgent owner, CursorPage paging) {
        return database.list(
                StoredRun.class,
                "select * from workflow_runs where agent_id = ? and number < ? order by number desc limit ?",
                owner.id(),
                paging.before(),
                paging.rowsToFetch());
    }

    Optional<StoredRun> find(HostedAgent owner, String id) {
        return database.first(
                StoredRun.class, "select * from workflow_runs where id = ? and agent_id = ?", id, owner.id());
    }

    Optional<Long> ownerOf(String id) {
        return database.first(Long.class, "select agent_id from workflow_runs where id = ?", id);
    }
}

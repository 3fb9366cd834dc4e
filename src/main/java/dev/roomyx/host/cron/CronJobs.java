package dev.roomyx.host.cron;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.teammate.SpawnRequest;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.RandomIds;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Stores cron jobs. When one fires, its prompt is queued for the agent that made it. */
@Service
public final class CronJobs {
    /** A run that is later than this was missed, as when the host was down or the machine slept. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private static final int MAX_JOBS = 200;

    /** A row of {@code cron_jobs}. Its {@code nextRun} is in milliseconds since the epoch. */
    public record Job(
            String id,
            long agentId,
            String cron,
            String tz,
            String prompt,
            @Nullable String title,
            boolean recurring,
            boolean enabled,
            long nextRun)
            implements ToJson {
        @Override
        public JsonObject toJson() {
            String nextRunTime = enabled ? Instant.ofEpochMilli(nextRun).toString() : null;
            return new JsonObject()
                    .put("id", id)
                    .put("title", title)
                    .put("cron", cron)
                    .put("tz", tz)
                    .put("prompt", prompt)
                    .put("recurring", recurring)
                    .put("enabled", enabled)
                    .putNullable("next_run", nextRunTime);
        }
    }

    /** The fields to set. Those that are {@code null} stay as they are. */
    record Edit(
            @Nullable String cron,
            @Nullable String prompt,
            @Nullable Boolean recurring,
            @Nullable String tz,
            @Nullable String title,
            @Nullable Boolean enabled) {}

    private final HostDatabase database;
    private final AgentInbox inbox;
    private final Clock clock;

    /** The clock's zone is the default for new jobs. */
    public CronJobs(HostDatabase database, AgentInbox inbox, Clock clock) {
        this.database = database;
        this.inbox = inbox;
        this.clock = clock;
    }

    synchronized Job create(HostedAgent owner, Edit fields) {
        if (list(owner).size() >= MAX_JOBS) {
            throw new RoomyxException("You are at the limit of " + MAX_JOBS + " cron jobs. Delete some first.");
        }
        Job defaults = new Job(
                RandomIds.random("cron-", 8), owner.id(), "", clock.getZone().getId(), "", null, true, true, 0);
        return save(defaults, fields);
    }

    synchronized Job update(HostedAgent owner, String id, Edit fields) {
        return save(find(owner, id), fields);
    }

    /** Applies an edit, checks the result, and stores it with its next run counted from now. */
    private Job save(Job old, Edit edit) {
        String cron = requireNonNullElse(edit.cron(), old.cron());
        String tz = requireNonNullElse(edit.tz(), old.tz());
        Job job = new Job(
                old.id(),
                old.agentId(),
                cron,
                tz,
                SpawnRequest.requirePrompt(requireNonNullElse(edit.prompt(), old.prompt())),
                edit.title() != null ? SpawnRequest.requireText("title", edit.title(), 200) : old.title(),
                requireNonNullElse(edit.recurring(), old.recurring()),
                requireNonNullElse(edit.enabled(), old.enabled()),
                new CronSchedule(cron, tz).nextAfter(clock.instant()).toEpochMilli());
        database.update(
                "replace into cron_jobs (id, agent_id, cron, tz, prompt, title, recurring, enabled, next_run) values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                job.id(),
                job.agentId(),
                cron,
                tz,
                job.prompt(),
                job.title(),
                job.recurring(),
                job.enabled(),
                job.nextRun());
        return job;
    }

    public List<Job> list(HostedAgent owner) {
        return database.list(Job.class, "select * from cron_jobs where agent_id = ? order by next_run, id", owner.id());
    }

    synchronized void delete(HostedAgent owner, String id) {
        database.update("delete from cron_jobs where id = ?", find(owner, id).id());
    }

    /** Turns any agent's job on or off, for the operator. Returns false if there is no such job. */
    public synchronized boolean setEnabled(String id, boolean enabled) {
        Optional<Job> job = database.first(Job.class, "select * from cron_jobs where id = ?", id);
        job.ifPresent(found -> save(found, new Edit(null, null, null, null, null, enabled)));
        return job.isPresent();
    }

    private Job find(HostedAgent owner, String id) {
        return list(owner).stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .orElseThrow(
                        () -> new RoomyxException("You have no cron job \"" + id + "\". cron_list gives the ids."));
    }

    public synchronized void disableAllOf(HostedAgent owner) {
        database.update("update cron_jobs set enabled = 0 where agent_id = ?", owner.id());
    }

    /**
     * Fires the jobs that are due, each in one transaction with the move to its next run. A run that is more than a
     * minute late is skipped.
     *
     * @param admit is asked, with its agent's id, before a job fires. If it refuses, the run is skipped too.
     */
    public synchronized void fireDue(LongPredicate admit) {
        Instant now = clock.instant();
        List<Job> due = database.list(
                Job.class,
                "select * from cron_jobs where enabled and next_run <= ? order by next_run",
                now.toEpochMilli());
        for (Job job : due) {
            boolean inTime = now.toEpochMilli() - job.nextRun() < GRACE.toMillis();
            boolean fire = inTime && admit.test(job.agentId());
            long next = new CronSchedule(job.cron(), job.tz()).nextAfter(now).toEpochMilli();
            database.atomically(() -> {
                database.update("update cron_jobs set enabled = recurring, next_run = ? where id = ?", next, job.id());
                if (fire) {
                    inbox.acceptCronTick(job.agentId(), job.id(), job.title(), job.prompt());
                }
            });
        }
    }
}

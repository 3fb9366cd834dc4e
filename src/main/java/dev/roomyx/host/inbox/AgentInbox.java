package dev.roomyx.host.inbox;

import static java.util.Objects.requireNonNull;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Repository;

/**
 * Stores each agent's inputs in order, and decides what becomes of them. An input is a channel's message, a task, a
 * report or a cron prompt. These are the rules of delivery:
 *
 * <ol>
 *   <li>An input is on disk before it is acknowledged. One whose key was accepted before is dropped.
 *   <li>Inputs are submitted in the order of their ids, at least once. One that was submitted before says so.
 *   <li>An input is done when its turn ends, in the transaction that queues the turn's report.
 *   <li>A member's owner gets one report for each turn, finished or failed. A leader's gets one for a turn that took a
 *       request of its own. A workflow agent's result goes to its script.
 *   <li>A turn that fails with nobody to tell, or that is lost with its runtime, is a failure of its inputs, which are
 *       submitted again. After three failures an input is parked, and whoever waits for it is told.
 *   <li>Stopping the host or a dispatcher fails nothing. Closing an agent cancels its inputs, and reports nothing;
 *       but what people wrote to a team, and its leader never got, goes to the dispatcher.
 * </ol>
 *
 * <p>It submits nothing itself: it publishes an {@link InputQueuedEvent}, and the agent's worker takes the input.
 */
@Repository
public final class AgentInbox {
    private static final int MAX_FAILURES = 3;
    private static final int MAX_REPORT_CHARS = 32_000;

    private final HostDatabase database;
    private final HostRoot root;
    private final ApplicationEventPublisher events;
    private final Clock clock;

    AgentInbox(HostDatabase database, HostRoot root, ApplicationEventPublisher events, Clock clock) {
        this.database = database;
        this.root = root;
        this.events = events;
        this.clock = clock;
    }

    /** Stores an input at the end of an agent's queue, and returns its id. Its key must be new to the agent. */
    public long accept(long agentId, InboxMessage input) {
        long id = database.insert(
                "insert into inbox (agent_id, key, source, attributes, body, answered, owes_reply, accepted_at) values (?, ?, ?, ?, ?, ?, ?, ?)",
                agentId,
                input.key(),
                input.source(),
                input.attributes().toString(),
                input.body(),
                input.awaited(),
                input.isFromPerson(),
                Timestamps.now(clock));

        events.publishEvent(new InputQueuedEvent(agentId));
        return id;
    }

    /** Tells an agent that something it started has ended. Long output goes to a file, whose path it gets. */
    public void acceptCompletion(long agentId, String kind, String from, String status, String output) {
        String text = output;
        if (output.length() > MAX_REPORT_CHARS) {
            Path file = root.prepare("cache/reports/" + RandomIds.random(from + "-", 8) + ".txt");
            AtomicFile.at(file).ownerOnly().write(output);
            text = "The output has " + output.length() + " characters, and is in the file " + file + "\nIt begins: "
                    + SafeText.excerpt(output, 1_000);
        }
        accept(agentId, InboxMessage.completion(kind, from, status, text));
    }

    /** Stores the prompt of a cron job, unless its last one is still pending. It takes the place of a parked one. */
    public void acceptCronTick(long agentId, String job, @Nullable String title, String prompt) {
        String ofJob = " agent_id = ? and source = 'cron' and attributes ->> 'job_id' = ?";
        database.atomically(() -> {
            database.update(
                    "update inbox set state = 'CANCELLED', body = '' where state = 'PARKED' and" + ofJob, agentId, job);
            if (database.first(Long.class, "select id from inbox where state = 'PENDING' and" + ofJob, agentId, job)
                    .isEmpty()) {
                accept(agentId, InboxMessage.cron(job, title, prompt));
            }
        });
    }

    /** The ids of the agent's unfinished inputs, in the order in which they must be submitted. */
    public List<Long> pending(HostedAgent agent) {
        return database.list(
                Long.class, "select id from inbox where agent_id = ? and state = 'PENDING' order by id", agent.id());
    }

    /** How many inputs an agent has not finished. */
    public int countPending(HostedAgent agent) {
        return pending(agent).size();
    }

    /** The input with this id, which must exist. */
    public StoredInboxMessage get(long inputId) {
        return database.first(StoredInboxMessage.class, "select * from inbox where id = ?", inputId)
                .orElseThrow();
    }

    /** Whether the agent has had no input before this one. */
    public boolean isFirstOf(HostedAgent agent, StoredInboxMessage input) {
        return database.first(
                        Long.class,
                        "select id from inbox where agent_id = ? and id < ? limit 1",
                        agent.id(),
                        input.id())
                .isEmpty();
    }

    /** Counts a delivery. Call it just before submitting, so that a repeat is marked as one. */
    public void countDelivery(StoredInboxMessage input) {
        database.update("update inbox set deliveries = deliveries + 1 where id = ?", input.id());
    }

    /** Whether the agent's owner expects a report of a turn that took these inputs. */
    public static boolean isAwaited(HostedAgent agent, List<StoredInboxMessage> inputs) {
        return switch (agent.role()) {
            case DISPATCHER -> false;
            case LEADER -> inputs.stream().anyMatch(StoredInboxMessage::answered);
            case MEMBER, WORKFLOW -> true;
        };
    }

    /** Marks inputs as done. Do it in one transaction with their turn's {@link #report}. */
    public void markDone(List<StoredInboxMessage> inputs) {
        for (StoredInboxMessage input : inputs) {
            database.update(
                    "update inbox set state = 'DONE', body = '' where id = ? and state = 'PENDING'", input.id());
        }
    }

    /** Marks inputs as cancelled, so that they are not submitted again. */
    public void markCancelled(List<StoredInboxMessage> inputs) {
        for (StoredInboxMessage input : inputs) {
            database.update(
                    "update inbox set state = 'CANCELLED', body = '' where id = ? and state in ('PENDING', 'PARKED')",
                    input.id());
        }
    }

    /** Hands a turn's result to whoever waits for it. */
    public void report(HostedAgent agent, TurnResult result) {
        if (agent.role() == AgentRole.WORKFLOW) {
            events.publishEvent(new WorkflowResultEvent(agent, result));
            return;
        }
        String kind = agent.role() == AgentRole.LEADER ? "team" : "teammate";
        String status = result.status() == TurnResult.Status.COMPLETED ? "completed" : "failed";
        acceptCompletion(requireNonNull(agent.ownerId()), kind, agent.name(), status, result.text());
    }

    /**
     * Counts a failure against each input. It stays pending, to be submitted again, until its third failure parks it.
     * An owner that waits for a parked input is told.
     *
     * @return the inputs that were parked
     */
    public List<StoredInboxMessage> countFailure(HostedAgent agent, List<StoredInboxMessage> inputs, String reason) {
        List<StoredInboxMessage> exhausted = inputs.stream()
                .filter(input -> input.failures() + 1 >= MAX_FAILURES)
                .toList();
        database.atomically(() -> {
            for (StoredInboxMessage input : inputs) {
                database.update("update inbox set failures = failures + 1, error = ? where id = ?", reason, input.id());
            }
            park(exhausted, reason);
            if (!exhausted.isEmpty() && isAwaited(agent, exhausted)) {
                String text = "Its input was parked after " + MAX_FAILURES + " failures. The last was: " + reason;
                report(agent, TurnResult.failed(text));
            }
        });
        return exhausted;
    }

    /** Stops trying these inputs until the operator asks for it. */
    public void park(List<StoredInboxMessage> inputs, String reason) {
        for (StoredInboxMessage input : inputs) {
            database.update(
                    "update inbox set state = 'PARKED', error = ? where id = ? and state = 'PENDING'",
                    reason,
                    input.id());
        }
    }

    /** Gives the parked inputs under a dispatcher three more tries. */
    public void unparkAll(String dispatcher) {
        database.update(
                "update inbox set state = 'PENDING', failures = 0 where state = 'PARKED' and agent_id in (select id from agents where dispatcher = ?)",
                dispatcher);
    }

    /** Like {@link #unparkAll}, for the inputs that were parked at once because a key or an account was wrong. */
    public void unparkUntried(String dispatcher) {
        database.update(
                "update inbox set state = 'PENDING' where state = 'PARKED' and failures < ? and agent_id in (select id from agents where dispatcher = ?)",
                MAX_FAILURES,
                dispatcher);
    }

    /** Gives one parked input three more tries. */
    public void unpark(long inputId) {
        database.update("update inbox set state = 'PENDING', failures = 0 where state = 'PARKED' and id = ?", inputId);
    }

    /**
     * Cancels the unfinished inputs of an agent that is being closed, and returns how many those were. Its owner gets
     * no report.
     *
     * @param close marks the agent as closed, in the same transaction
     */
    public int cancel(HostedAgent agent, Runnable close) {
        if (agent.role() == AgentRole.WORKFLOW) {
            report(agent, TurnResult.failed("It was closed."));
        }
        return database.inTransaction(() -> {
            close.run();
            passChannelMessagesToOwner(agent);
            return database.update(
                    "update inbox set state = 'CANCELLED' where agent_id = ? and state in ('PENDING', 'PARKED')",
                    agent.id());
        });
    }

    /** What people wrote to a team, and its leader never got or could not handle, goes to the dispatcher. */
    private void passChannelMessagesToOwner(HostedAgent agent) {
        int moved = database.update(
                "update inbox set agent_id = ?, state = 'PENDING', failures = 0 where agent_id = ? and source = 'channel' and (state = 'PARKED' or (state = 'PENDING' and deliveries = 0))",
                agent.ownerId(),
                agent.id());
        if (moved > 0) {
            events.publishEvent(new InputQueuedEvent(requireNonNull(agent.ownerId())));
        }
    }
}

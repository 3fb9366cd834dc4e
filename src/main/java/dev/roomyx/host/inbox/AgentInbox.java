package dev.roomyx.host.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.SafeText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;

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
public final class AgentInbox {
    private static final int MAX_FAILURES = 3;
    private static final int MAX_REPORT_CHARS = 32_000;

    /** An input that is no longer tried, with the error of its last failure. */
    public record ParkedInput(long id, String agent, String source, String error) implements ToJson {
        @Override
        public JsonObject toJson() {
            return new JsonObject()
                    .put("id", id)
                    .put("agent", agent)
                    .put("source", source)
                    .put("error", error);
        }
    }

    private final HostDatabase database;
    private final HostRoot root;
    private final ApplicationEventPublisher events;

    AgentInbox(HostDatabase database, HostRoot root, ApplicationEventPublisher events) {
        this.database = database;
        this.root = root;
        this.events = events;
    }

    /**
     * Stores an input at the end of an agent's queue. Returns false, and drops it, if the agent has had its key
     * before.
     */
    public boolean accept(long agentId, InboxMessage input) {
        int added = database.update(
                "insert into inbox (agent_id, key, source, attributes, body, answered) values (?, ?, ?, ?, ?, ?) on conflict do nothing",
                agentId,
                input.key(),
                input.source(),
                input.attributes().toString(),
                input.body(),
                input.awaited());
        events.publishEvent(new InputQueuedEvent(agentId));
        return added > 0;
    }

    /**
     * Stores a channel's message for the team's leader if that is open, and otherwise for the dispatcher. Returns
     * false, and drops it, if any agent under the dispatcher has had its key before.
     */
    public boolean acceptFromChannel(HostedAgent dispatcher, @Nullable String team, InboxMessage input) {
        return database.inTransaction(() -> {
            if (hasAccepted(dispatcher, requireNonNull(input.key()))) {
                return false;
            }
            Optional<Long> leaderId = database.first(
                    Long.class,
                    "select id from agents where dispatcher = ? and name = ? and role = 'LEADER' and state <> 'CLOSED'",
                    dispatcher.name(),
                    team);
            return accept(leaderId.orElse(dispatcher.id()), input);
        });
    }

    /** Whether any agent under the dispatcher has had an input with this key. */
    public boolean hasAccepted(HostedAgent dispatcher, String key) {
        return database.first(
                        Long.class,
                        "select inbox.id from inbox cross join agents on agents.id = agent_id where key = ? and dispatcher = ?",
                        key,
                        dispatcher.name())
                .isPresent();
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

    /** The ids of the agent's unfinished inputs, in the order in which they must be submitted. */
    public List<Long> pending(HostedAgent agent) {
        return database.list(
                Long.class, "select id from inbox where agent_id = ? and state = 'PENDING' order by id", agent.id());
    }

    /** Reads an input and counts its delivery. Call it just before submitting, so that a repeat is marked as one. */
    public StoredInboxMessage take(long inputId) {
        StoredInboxMessage input = database.first(StoredInboxMessage.class, "select * from inbox where id = ?", inputId)
                .orElseThrow();
        database.update("update inbox set deliveries = deliveries + 1 where id = ?", inputId);
        return input;
    }

    /**
     * Records a turn that its runtime has ended. Its inputs are marked as done, in one transaction with its report. If it
     * did not complete and nobody waits for its result, it counts as {@linkplain #turnLost lost}.
     *
     * @param reportedAlready whether the same turn was reported for other inputs, so that it is not reported twice
     */
    public DeliveryOutcome turnEnded(
            HostedAgent agent, List<StoredInboxMessage> inputs, TurnResult result, boolean reportedAlready) {
        boolean awaited = reportedAlready || isAwaited(agent, inputs);
        if (result.status() != TurnResult.Status.COMPLETED && !awaited) {
            turnLost(agent, inputs, result.text());
            return DeliveryOutcome.FAILED;
        }
        database.atomically(() -> {
            for (StoredInboxMessage input : inputs) {
                database.update(
                        "update inbox set state = 'DONE', body = '' where id = ? and state = 'PENDING'", input.id());
            }
            if (awaited && !reportedAlready) {
                report(agent, result);
            }
        });
        return awaited ? DeliveryOutcome.REPORTED : DeliveryOutcome.FINISHED;
    }

    /**
     * Counts a failure against each input. It stays pending, to be submitted again, until its third failure parks it.
     * Whoever waits for a parked input is told.
     */
    public void turnLost(HostedAgent agent, List<StoredInboxMessage> inputs, String reason) {
        List<StoredInboxMessage> exhausted = inputs.stream()
                .filter(input -> input.failures() + 1 >= MAX_FAILURES)
                .toList();
        database.atomically(() -> {
            for (StoredInboxMessage input : inputs) {
                String state = exhausted.contains(input) ? "PARKED" : "PENDING";
                database.update(
                        "update inbox set failures = failures + 1, error = ?, state = ? where id = ? and state = 'PENDING'",
                        reason,
                        state,
                        input.id());
            }
            if (!exhausted.isEmpty() && isAwaited(agent, exhausted)) {
                String text = "Its input was parked after " + MAX_FAILURES + " failures. The last was: " + reason;
                report(agent, TurnResult.failed(text));
            }
        });
    }

    /**
     * Counts a failure against each pending input of an agent whose runtime did not start. A dispatcher's inputs just
     * wait, since nobody would be told that they were parked.
     */
    public void startFailed(HostedAgent agent, String reason) {
        if (agent.role() != AgentRole.DISPATCHER) {
            List<StoredInboxMessage> pending = database.list(
                    StoredInboxMessage.class,
                    "select * from inbox where agent_id = ? and state = 'PENDING'",
                    agent.id());
            turnLost(agent, pending, reason);
        }
    }

    /** Whether the agent's owner expects a report of a turn that took these inputs. */
    private static boolean isAwaited(HostedAgent agent, List<StoredInboxMessage> inputs) {
        return switch (agent.role()) {
            case DISPATCHER -> false;
            case LEADER -> inputs.stream().anyMatch(StoredInboxMessage::answered);
            case MEMBER, WORKFLOW -> true;
        };
    }

    private void report(HostedAgent agent, TurnResult result) {
        if (agent.role() == AgentRole.WORKFLOW) {
            events.publishEvent(new WorkflowResultEvent(agent, result));
            return;
        }
        String kind = agent.role() == AgentRole.LEADER ? "team" : "teammate";
        String status = result.status() == TurnResult.Status.COMPLETED ? "completed" : "failed";
        acceptCompletion(requireNonNull(agent.ownerId()), kind, agent.name(), status, result.text());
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

    /** Gives the parked inputs under a dispatcher three more tries. */
    public void unpark(String dispatcher) {
        database.update(
                "update inbox set state = 'PENDING', failures = 0 where state = 'PARKED' and agent_id in (select id from agents where dispatcher = ?)",
                dispatcher);
    }

    public List<ParkedInput> parkedUnder(String dispatcher) {
        return database.list(
                ParkedInput.class,
                "select inbox.id, name as agent, source, error from inbox join agents on agents.id = agent_id where inbox.state = 'PARKED' and dispatcher = ? order by inbox.id",
                dispatcher);
    }

    /** How many inputs an agent has not finished. */
    public int countPending(HostedAgent agent) {
        return pending(agent).size();
    }

    /**
     * How many inputs each agent under a dispatcher has not finished, by agent id. It is one query, because separate
     * ones could miss a task that turns into a report between them.
     */
    public Map<Long, Long> countPendingUnder(String dispatcher) {
        List<Long> agentIds = database.list(
                Long.class,
                "select agent_id from inbox join agents on agents.id = agent_id where inbox.state = 'PENDING' and dispatcher = ?",
                dispatcher);
        return agentIds.stream().collect(groupingBy(agentId -> agentId, counting()));
    }
}

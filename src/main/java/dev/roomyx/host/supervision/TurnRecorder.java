package dev.roomyx.host.supervision;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.ChatMessage;
import dev.roomyx.host.inbox.ChatRepository;
import dev.roomyx.host.inbox.ReplyTracker;
import dev.roomyx.host.inbox.StoredInboxMessage;
import dev.roomyx.host.notice.ChatNotifier;
import dev.roomyx.host.notice.NoticeTopic;
import dev.roomyx.host.notice.ReplyReminder;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.text.SafeText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Stores the start and the end of turns, each in one transaction with all that follows from it. */
@Service
public final class TurnRecorder {
    private static final int MAX_CAUSE_CHARS = 500;
    private static final int MAX_DECLINED_IN_REPORT = 20;

    private final HostDatabase database;
    private final AgentInbox inbox;
    private final ActivityRepository activity;
    private final ChatRepository chats;
    private final ReplyTracker replies;
    private final ReplyReminder reminder;
    private final ChatNotifier notifier;

    TurnRecorder(
            HostDatabase database,
            AgentInbox inbox,
            ActivityRepository activity,
            ChatRepository chats,
            ReplyTracker replies,
            ReplyReminder reminder,
            ChatNotifier notifier) {
        this.database = database;
        this.inbox = inbox;
        this.activity = activity;
        this.chats = chats;
        this.replies = replies;
        this.reminder = reminder;
        this.notifier = notifier;
    }

    /** Notes that an input is about to be submitted. */
    void begin(HostedAgent agent, StoredInboxMessage input) {
        database.atomically(() -> {
            inbox.countDelivery(input);
            if (input.deliveries() == 0) {
                activity.addInput(agent, input.id(), input.origin(), input.body());
            }
        });
    }

    /** Marks a turn's new inputs as done, reports it to whoever waits, and follows up on messages that got no reply. */
    void finish(HostedAgent agent, EndedTurn turn) {
        database.atomically(() -> {
            inbox.markDone(turn.takeInputs());
            reportOnce(agent, turn, withDeclinedCalls(agent, turn));
            replies.shareRepliesWithin(agent, turn.inputs());
            reminder.followUp(agent);
        });
    }

    private void reportOnce(HostedAgent agent, EndedTurn turn, TurnResult result) {
        if (!turn.isReported() && AgentInbox.isAwaited(agent, turn.inputs())) {
            inbox.report(agent, result);
            turn.markReported();
        }
    }

    /** An agent may not say that it was refused something. A workflow agent's result is data, so it stays as it is. */
    private static TurnResult withDeclinedCalls(HostedAgent agent, EndedTurn turn) {
        TurnResult result = turn.result();
        if (turn.declined().isEmpty() || agent.role() == AgentRole.WORKFLOW) {
            return result;
        }
        String calls = turn.declined().stream()
                .distinct()
                .limit(MAX_DECLINED_IN_REPORT)
                .map(call -> "\n- " + call.tool() + ": " + SafeText.excerpt(call.detail(), MAX_CAUSE_CHARS))
                .collect(Collectors.joining());
        return new TurnResult(
                result.status(),
                result.text() + "\n\nThe host adds that these calls were declined, and did not run:" + calls,
                result.usage());
    }

    /** Cancels inputs of a turn that the operator has ended. Whoever waits for them is told. */
    void cancel(HostedAgent agent, EndedTurn turn, List<StoredInboxMessage> inputs) {
        database.atomically(() -> {
            inbox.markCancelled(inputs);
            reportOnce(
                    agent,
                    turn,
                    TurnResult.failed(
                            "A person has stopped this work. Do not start it again unless you are asked to."));
            reminder.followUp(agent);
        });
    }

    /** Like {@link #cancel(HostedAgent, EndedTurn, List)}, for inputs that no ended turn has taken. */
    void cancel(HostedAgent agent, List<StoredInboxMessage> inputs) {
        EndedTurn turn = new EndedTurn(TurnResult.failed("Cancelled."), List.of());
        inputs.forEach(turn::addInput);
        cancel(agent, turn, inputs);
    }

    /** Counts a failure against each input, and tells of those that it parks. Returns whether it parked any. */
    boolean fail(HostedAgent agent, List<StoredInboxMessage> inputs, String cause) {
        return database.inTransaction(() -> {
            List<StoredInboxMessage> parked = inbox.countFailure(agent, inputs, cause);
            tellOfParking(agent, parked, cause);
            return !parked.isEmpty();
        });
    }

    /** Parks inputs at once, and tells of it. */
    void park(HostedAgent agent, List<StoredInboxMessage> inputs, String cause) {
        database.atomically(() -> {
            inbox.park(inputs, cause);
            tellOfParking(agent, inputs, cause);
        });
    }

    /** Each message's own chat is told. For another input that no owner waits for, the agent's last chat is told. */
    private void tellOfParking(HostedAgent agent, List<StoredInboxMessage> parked, String cause) {
        for (StoredInboxMessage input : parked) {
            String howToRetry = " It is kept, and `roomyx host inputs retry " + input.id()
                    + "` tries it again. The cause: " + SafeText.excerpt(cause, MAX_CAUSE_CHARS);
            Optional<ChatMessage> message = chats.find(input.id());
            if (message.isPresent()) {
                notifier.answer(
                        agent.dispatcher(),
                        message.get(),
                        agent.name() + " could not handle your message." + howToRetry);
            } else if (!AgentInbox.isAwaited(agent, List.of(input))) {
                notifier.tellOnce(
                        agent,
                        NoticeTopic.AGENT_FAILING,
                        agent.name() + " could not handle an input (" + input.origin() + ")." + howToRetry);
            }
        }
    }
}

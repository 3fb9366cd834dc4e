package dev.roomyx.host.supervision;

import dev.roomyx.agent.ConversationLostException;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.StoredInboxMessage;
import dev.roomyx.host.notice.NoticeTopic;
import dev.roomyx.host.supervision.EndedTurn.Handling;
import dev.roomyx.text.SafeText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides what follows from each of one agent's turns, and from the failures of its runtime. One thread uses it.
 *
 * <ul>
 *   <li>A rate or usage limit is waited out, however long it lasts.
 *   <li>Any other failed turn is reported, if an owner waits for it. If not, its inputs are tried three times, or parked
 *       at once when the key or the account is wrong.
 *   <li>A service may refuse a conversation for ever because of one past turn. After two refusals in a row the agent gets
 *       a new conversation with a recap, and if that is refused too, one without.
 * </ul>
 */
final class TurnHandler {
    private static final int REFUSALS_BEFORE_NEW_CONVERSATION = 2;
    private static final String CONVERSATION_LOST =
            "Your earlier conversation could not be resumed, so this is a new one.";
    private static final String CONVERSATION_REFUSED =
            "Your model's service kept refusing your earlier conversation, so this is a new one.";

    /** How far the attempts to get past a run of refusals have come. */
    private enum Recovery {
        NONE,
        WITH_RECAP,
        WITHOUT_RECAP
    }

    private final HostedAgent agent;
    private final WorkerServices services;
    private final SessionManager sessions;
    private final Backoff backoff = new Backoff();
    private final RateLimitWait rateLimit = new RateLimitWait();

    private int refusals;
    private Recovery recovery = Recovery.NONE;
    private boolean wronglySetUp;
    private @Nullable String startFailure;

    TurnHandler(HostedAgent agent, WorkerServices services, SessionManager sessions) {
        this.agent = agent;
        this.services = services;
        this.sessions = sessions;
    }

    /**
     * Stores what an ended turn means for its inputs. It may end the session.
     *
     * @param interrupted whether the operator has asked for the turn's end
     */
    void onTurnEnded(EndedTurn turn, boolean interrupted) {
        TurnResult result = turn.result();
        startFailure = null;
        if (result.problem() == Problem.CONVERSATION_LOST) {
            abandonSession(result);
            return;
        }
        boolean isNew = !turn.isHandled();
        if (isNew) {
            sessions.rememberConversation();
            services.usage().recordTurn(agent, result.usage());
            turn.handleAs(handlingOf(turn, interrupted));
        }
        boolean parked = storeInputs(turn);
        if (result.status() == TurnResult.Status.COMPLETED) {
            onSuccess();
        } else if (isNew && turn.handling() != Handling.CANCEL) {
            onFailure(result, parked);
        }
    }

    private Handling handlingOf(EndedTurn turn, boolean interrupted) {
        TurnResult result = turn.result();
        if (result.status() == TurnResult.Status.COMPLETED) {
            return Handling.FINISH;
        }
        if (interrupted) {
            return Handling.CANCEL;
        }
        if (result.problem() == Problem.RATE_LIMIT) {
            return Handling.WAIT;
        }
        if (AgentInbox.isAwaited(agent, turn.inputs())) {
            return Handling.FINISH;
        }
        if (result.problem() == Problem.SETUP) {
            return Handling.PARK;
        }
        // The recap may hold the very words that are refused, which is no fault of the input's.
        return isRefusal(result) && recovery == Recovery.WITH_RECAP ? Handling.WAIT : Handling.RETRY;
    }

    /** Returns whether an input was parked after its last try. */
    private boolean storeInputs(EndedTurn turn) {
        TurnRecorder turns = services.turns();
        switch (turn.handling()) {
            case FINISH -> turns.finish(agent, turn);
            case CANCEL -> {
                List<StoredInboxMessage> inputs = turn.takeInputs();
                turns.cancel(agent, turn, inputs);
                inputs.forEach(input -> sessions.tellOfCancelled(input.id()));
            }
            case PARK -> turns.park(agent, turn.takeInputs(), turn.result().text());
            case RETRY -> {
                return turns.fail(agent, turn.takeInputs(), turn.result().text());
            }
            case WAIT -> {}
        }
        return false;
    }

    private void onSuccess() {
        retryNow();
        refusals = 0;
        recovery = Recovery.NONE;
        services.agents().changeState(agent, AgentState.RUNNING, "");
        services.notifier().clearAllOf(agent);
    }

    private void onFailure(TurnResult result, boolean parked) {
        services.activity().addNote(agent, "Its turn failed: " + result.text());
        services.agents().changeState(agent, AgentState.DEGRADED, result.text());
        if (result.problem() == Problem.RATE_LIMIT) {
            rateLimit.start(result);
            return;
        }
        if (parked || result.problem() == Problem.SETUP) {
            // The next input is another one, and need not wait for this one's failures.
            backoff.reset();
        }
        backoff.onFailure();
        if (result.problem() == Problem.SETUP) {
            // A new process reads the login again.
            sessions.close();
            wronglySetUp = true;
        } else if (isRefusal(result)) {
            onRefusal(result, parked);
        }
    }

    /** A failure counts as a refusal whatever its words, unless the runtime knows that it lies elsewhere. */
    private static boolean isRefusal(TurnResult result) {
        return result.status() == TurnResult.Status.FAILED
                && !List.of(Problem.RATE_LIMIT, Problem.UNAVAILABLE, Problem.SETUP)
                        .contains(result.problem());
    }

    private void onRefusal(TurnResult result, boolean parked) {
        refusals++;
        if (recovery == Recovery.WITH_RECAP) {
            sessions.forgetConversation(CONVERSATION_REFUSED);
            recovery = Recovery.WITHOUT_RECAP;
        } else if (recovery == Recovery.WITHOUT_RECAP && parked) {
            // The input itself is refused, and must not stay in the conversation that the next one meets.
            startAgainWithRecap();
        } else if (refusals >= REFUSALS_BEFORE_NEW_CONVERSATION) {
            startAgainWithRecap();
            services.log().append(agent.label() + " gets a new conversation, because its service refused the old one");
            services.notifier()
                    .tellOnceAside(
                            agent,
                            NoticeTopic.NEW_CONVERSATION,
                            agent.name()
                                    + " starts a new conversation, with only a short recap of the old one, which its model kept refusing. The cause: "
                                    + SafeText.excerpt(result.text(), 500));
        }
    }

    private void startAgainWithRecap() {
        String recap = recap();
        sessions.forgetConversation((CONVERSATION_REFUSED + " " + recap).strip());
        recovery = recap.isEmpty() ? Recovery.WITHOUT_RECAP : Recovery.WITH_RECAP;
        refusals = 0;
        backoff.reset();
    }

    private String recap() {
        return ConversationRecap.of(services.activity().latestFinished(agent, ConversationRecap.ENTRIES));
    }

    /** Handles a runtime that has died or fallen silent, with these inputs open. */
    void onSessionFailed(List<StoredInboxMessage> openInputs, TurnResult failure) {
        services.activity().addNote(agent, "Its runtime failed: " + failure.text());
        services.turns().fail(agent, openInputs, failure.text());
        abandonSession(failure);
    }

    /** Handles a runtime that did not start. A dispatcher's inputs just wait, since no owner could send them again. */
    void onStartFailed(RoomyxException cause) {
        boolean lost = cause instanceof ConversationLostException;
        abandonSession(TurnResult.failed(cause.getMessage(), lost ? Problem.CONVERSATION_LOST : Problem.UNSPECIFIED));
        List<Long> pending = services.inbox().pending(agent);
        if (agent.role() != AgentRole.DISPATCHER) {
            services.turns()
                    .fail(agent, pending.stream().map(services.inbox()::get).toList(), cause.getMessage());
        } else if (!lost) {
            startFailure = cause.getMessage();
        }
    }

    /** Ends a runtime that has failed. The next one starts after a delay. */
    private void abandonSession(TurnResult failure) {
        sessions.close();
        if (failure.problem() == Problem.CONVERSATION_LOST) {
            sessions.forgetConversation((CONVERSATION_LOST + " " + recap()).strip());
        }
        services.agents().changeState(agent, AgentState.DEGRADED, failure.text());
        backoff.onFailure();
    }

    /** Handles a failure of the host's own, such as a full disk. The open inputs are still stored. */
    void onHostFailure() {
        sessions.close();
        backoff.onFailure();
    }

    /** Ends any wait, so that the next attempt is made at once. */
    void retryNow() {
        backoff.reset();
        rateLimit.end();
        wronglySetUp = false;
        startFailure = null;
    }

    /** How long the next attempt must still wait; 0 if it may start. */
    long remainingWaitNanos() {
        return Math.max(backoff.remainingNanos(), rateLimit.remainingNanos());
    }

    /** Returns why the agent's inputs wait for the next attempt. If that may take long, their chats are told. */
    String explainWait() {
        TurnResult limited = rateLimit.cause();
        if (limited != null) {
            services.events().tellOfWait(agent, limited);
            return "a rate or usage limit is in force. " + limited.text();
        }
        if (startFailure != null) {
            services.notifier()
                    .tellOnce(
                            agent,
                            NoticeTopic.AGENT_FAILING,
                            agent.name() + " cannot start. Your message waits until it does. The cause: "
                                    + SafeText.excerpt(startFailure, 500));
        }
        return "its last attempt failed, and it tries again shortly";
    }

    /** Whether the key or the account is known to be wrong, so that starting the runtime without work would only hide that. */
    boolean isWronglySetUp() {
        return wronglySetUp;
    }

    /** Whether inputs should go one at a time, so that one that is refused takes no other with it. */
    boolean suspectsAnInput() {
        return refusals > 0 || recovery != Recovery.NONE;
    }
}

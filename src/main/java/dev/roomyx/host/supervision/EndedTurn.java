package dev.roomyx.host.supervision;

import static java.util.Objects.requireNonNull;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.host.inbox.StoredInboxMessage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A turn that has ended. A runtime tells of its inputs one by one, so {@link RuntimeSession#collect} returns the turn again
 * if more of them complete later.
 */
final class EndedTurn {
    /** What the host does with a turn's inputs. It is decided once, and holds for the inputs that come late. */
    enum Handling {
        /** They are done, whether the turn completed or its failure was reported. */
        FINISH,
        /** They are cancelled, because the operator ended the turn. */
        CANCEL,
        /** They are submitted again after a wait, and no failure counts against them. */
        WAIT,
        /** They are submitted again, and the failure counts towards parking them. */
        RETRY,
        /** They are parked at once, because no retry could help. */
        PARK
    }

    private final TurnResult result;
    private final List<AgentEvent.Declined> declined;
    private final List<StoredInboxMessage> inputs = new ArrayList<>();
    private int takenInputs;
    private boolean reported;
    private @Nullable Handling handling;

    EndedTurn(TurnResult result, List<AgentEvent.Declined> declined) {
        this.result = result;
        this.declined = declined;
    }

    TurnResult result() {
        return result;
    }

    /** The calls for which the agent was refused permission. */
    List<AgentEvent.Declined> declined() {
        return declined;
    }

    void addInput(StoredInboxMessage input) {
        inputs.add(input);
    }

    /** All the inputs that are known to belong to it. */
    List<StoredInboxMessage> inputs() {
        return List.copyOf(inputs);
    }

    /** Returns the turn's inputs that no earlier call has returned. */
    List<StoredInboxMessage> takeInputs() {
        List<StoredInboxMessage> taken = List.copyOf(inputs.subList(takenInputs, inputs.size()));
        takenInputs = inputs.size();
        return taken;
    }

    /** Whether the agent's owner has had this turn's result. */
    boolean isReported() {
        return reported;
    }

    void markReported() {
        reported = true;
    }

    boolean isHandled() {
        return handling != null;
    }

    void handleAs(Handling decided) {
        handling = decided;
    }

    Handling handling() {
        return requireNonNull(handling);
    }
}

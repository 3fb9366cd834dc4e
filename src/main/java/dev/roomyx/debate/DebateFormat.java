package dev.roomyx.debate;

import dev.roomyx.debate.reply.CommonSchema;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.MessageTracker;
import java.util.List;

/**
 * The rules of one kind of debate. Its steps and turns are pure functions of the log, so a run that is killed and continued
 * takes the same steps as one that is not. A format knows nothing of agents.
 */
public interface DebateFormat {
    /** Decides what happens next. It must not ask again for a turn that the log shows as taken or missed. */
    NextStep next(DebateState debate, long maxRounds);

    /** Says which turns are to come, and how a bounded run can take the step that {@link #next} asks for. A pause changes nothing. */
    TurnOutlook outlook(DebateState debate, long maxRounds);

    /** Writes the prompts and the reply rules for turns that {@link #next} asked for, in the same order. */
    List<PreparedTurn> prepare(List<TurnRequest> requests, DebateState debate, LogSnapshot log);

    /**
     * Creates the folds that this format needs beyond {@link DebateState}. They are given every message of the log, and the format
     * finds them with {@link DebateState#tracker}.
     */
    default List<MessageTracker> newTrackers() {
        return List.of();
    }

    /** The name of the prompt template that tells a seat, once and for all turns, what it is there for. */
    default String seatTemplate() {
        return "seat";
    }

    /** Returns the schema that takes the reply to any of its turns. */
    default CommonSchema commonSchema() {
        return CommonSchema.ofDebate();
    }
}

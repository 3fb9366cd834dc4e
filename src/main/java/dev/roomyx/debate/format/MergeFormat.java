package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.log.LogSnapshot;
import java.util.List;

/**
 * Answers a question with one corrected text. The seats draft alone and check all the drafts, one of them merges, and all
 * compare the merged text with the best draft. {@code docs/answers.md} describes it for users.
 *
 * @param votes whether the merged text is checked again, which a quick room does without
 */
record MergeFormat(boolean votes) implements DebateFormat {
    @Override
    public NextStep next(DebateState debate, long maxRounds) {
        return new MergePlanner(debate, maxRounds, votes).next();
    }

    @Override
    public TurnOutlook outlook(DebateState debate, long maxRounds) {
        return next(debate, maxRounds) instanceof NextStep.Ask step
                ? new MergeOutlook(debate, maxRounds, votes).from(step)
                : TurnOutlook.NONE;
    }

    @Override
    public List<PreparedTurn> prepare(List<TurnRequest> requests, DebateState debate, LogSnapshot log) {
        return requests.stream().map(new MergePrompts(debate, log)::prepare).toList();
    }

    @Override
    public String seatTemplate() {
        return "expert";
    }
}

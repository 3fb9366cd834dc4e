package dev.roomyx.debate.answer;

import static java.util.Objects.requireNonNull;

import dev.roomyx.log.Act;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The case for and against the candidate that is the answer.
 *
 * @param areExcerpts whether they are taken from the scores and challenges, for lack of a current brief
 */
public record BriefPoints(
        List<AnswerPoint> reasons, List<AnswerPoint> risks, List<AnswerPoint> nextSteps, boolean areExcerpts) {
    static final BriefPoints NONE = new BriefPoints(List.of(), List.of(), List.of(), true);

    /** Reads the points of a brief. One that cites no message of the log is dropped. */
    static BriefPoints ofBrief(List<Long> seqs, LogSnapshot log) {
        List<Message> brief =
                seqs.stream().map(seq -> requireNonNull(log.find(seq))).toList();
        return new BriefPoints(
                pointsOf(Act.REASON, brief, log),
                pointsOf(Act.RISK, brief, log),
                pointsOf(Act.NEXT_STEP, brief, log),
                false);
    }

    static List<AnswerPoint> pointsOf(Act act, List<Message> brief, LogSnapshot log) {
        Map<String, AnswerPoint> byText = new LinkedHashMap<>();
        for (Message message : brief) {
            Message source = message.does(act) && message.inReplyTo() != null ? log.preview(message.inReplyTo()) : null;
            if (source != null) {
                String text = message.body().strip();
                byText.putIfAbsent(
                        text,
                        new AnswerPoint(text, source.seq(), log.state().roster().idOf(source.from())));
            }
        }
        return List.copyOf(byText.values());
    }

    boolean isEmpty() {
        return reasons.isEmpty() && risks.isEmpty() && nextSteps.isEmpty();
    }
}

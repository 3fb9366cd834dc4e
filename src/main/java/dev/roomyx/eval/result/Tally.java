package dev.roomyx.eval.result;

import static java.util.Objects.requireNonNull;

import dev.roomyx.eval.CaseAttempt;
import dev.roomyx.eval.CaseRecord;
import dev.roomyx.eval.EvalPanel;
import dev.roomyx.eval.SoloBaseline;
import dev.roomyx.eval.suite.AnswerGrader;
import dev.roomyx.log.Spending;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The counts of an evaluation, as a fold over its cases. Its memory does not grow with their number. */
final class Tally {

    private final EvalPanel panel;
    private final Map<SoloBaseline, Score> singles = new LinkedHashMap<>();
    private final Score vote = new Score("Their vote");
    private final Score room = new Score("The room");
    private final Score judge = new Score("The judge");
    private final Map<List<SoloBaseline>, PairedDifference> betweenAgents = new HashMap<>();

    /** For two agents, how often the first was right while the room gave the second one's wrong answer. */
    private final Map<List<SoloBaseline>, Long> misled = new HashMap<>();

    private long planned;
    private long done;
    private long judged;
    private Spending usage = Spending.NONE;

    Tally(EvalPanel panel) {
        this.panel = panel;
        panel.singleArms().forEach(arm -> singles.put(arm, new Score(arm.name())));
    }

    void add(GradedCase each) {
        planned++;
        panel.stepsOf(each.asked())
                .forEach(step -> usage = usage.plus(each.record().get(step).usage()));
        usage = usage.plus(each.record().get(CaseRecord.FAILED_ROOMS).usage());
        if (!each.isDone()) {
            return;
        }
        done++;
        count(room, each.room(), each);
        singles.forEach((arm, score) -> {
            count(score, each.of(arm), each);
            score.addUsage(arm.isChecked() ? each.of(arm.alone()).usage() : Spending.NONE);
            each.roomAgainst(arm).ifPresent(score::addAgainstRoom);
        });
        if (each.isJudged()) {
            judged++;
            singles.keySet().stream()
                    .filter(arm -> each.of(arm).isAnswered() && each.room().isAnswered())
                    .flatMap(arm -> each.judgementsOf(arm).stream())
                    .forEach(judgement -> count(judge, judgement, each));
        } else {
            CaseAttempt winner = each.vote();
            count(vote, winner, each);
            each.roomAgainst(winner).ifPresent(vote::addAgainstRoom);
            agents().forEach(one -> agents().forEach(other -> compare(one, other, each)));
        }
    }

    private static void count(Score score, CaseAttempt attempt, GradedCase each) {
        score.addUsage(attempt.usage());
        if (attempt.status() == CaseAttempt.Status.PARTIAL && each.asked().isRight(attempt.answer())) {
            score.addRightDespite(attempt.text());
        } else if (!attempt.isAnswered()) {
            score.addFailure(attempt.text());
        } else if (each.isJudged()) {
            score.addJudged();
        } else {
            score.addGraded(each.isRight(attempt));
        }
    }

    private void compare(SoloBaseline one, SoloBaseline other, GradedCase each) {
        if (!each.of(one).isAnswered() || !each.of(other).isAnswered()) {
            return;
        }
        int outcome = Boolean.compare(each.isRight(each.of(one)), each.isRight(each.of(other)));
        betweenAgents.put(List.of(one, other), between(one, other).plus(outcome));
        if (outcome > 0
                && each.room().isAnswered()
                && AnswerGrader.areSame(each.room().answer(), each.of(other).answer())) {
            misled.merge(List.of(one, other), 1L, Long::sum);
        }
    }

    /** Returns the arms in which an agent answers alone, in the order given. */
    List<SoloBaseline> agents() {
        return singles.keySet().stream().filter(arm -> !arm.isChecked()).toList();
    }

    /** Returns the agent that was right most often, or with a judge the one over which the room gains least. */
    SoloBaseline bestAgent() {
        return Collections.max(
                agents(),
                Comparator.comparingDouble((SoloBaseline arm) ->
                        judged == 0 ? of(arm).accuracy() : -of(arm).roomGain().gain()));
    }

    PairedDifference between(SoloBaseline one, SoloBaseline other) {
        return betweenAgents.getOrDefault(List.of(one, other), PairedDifference.NONE);
    }

    /** Returns how often the room gave one agent's wrong answer to a question that another had right. */
    long timesMisled(SoloBaseline right, SoloBaseline wrong) {
        return misled.getOrDefault(List.of(right, wrong), 0L);
    }

    Score of(SoloBaseline arm) {
        return requireNonNull(singles.get(arm));
    }

    /** Returns the scores of the agents alone, and then with their self-checks. */
    List<Score> singles() {
        return List.copyOf(singles.values());
    }

    Score vote() {
        return vote;
    }

    Score room() {
        return room;
    }

    Score judge() {
        return judge;
    }

    long planned() {
        return planned;
    }

    long done() {
        return done;
    }

    long judged() {
        return judged;
    }

    /** Returns what all calls for the suite have used, those for unfinished cases too. */
    Spending usage() {
        return usage;
    }
}

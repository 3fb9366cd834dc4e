package dev.roomyx.eval.result;

import dev.roomyx.eval.CaseAttempt;
import dev.roomyx.eval.CaseRecord;
import dev.roomyx.eval.EvalPanel;
import dev.roomyx.eval.Preference;
import dev.roomyx.eval.SoloBaseline;
import dev.roomyx.eval.suite.AnswerGrader;
import dev.roomyx.eval.suite.EvalCase;
import dev.roomyx.log.Spending;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A case with its stored replies, which it grades when it is asked. */
record GradedCase(EvalCase asked, CaseRecord record, EvalPanel panel) {

    /** Returns whether every step has a reply or has failed. */
    boolean isDone() {
        return panel.stepsOf(asked).stream().noneMatch(step -> record.get(step).status() == CaseAttempt.Status.OPEN);
    }

    boolean isJudged() {
        return asked.expected() == null;
    }

    CaseAttempt room() {
        return record.get(CaseRecord.ROOM);
    }

    CaseAttempt of(SoloBaseline arm) {
        CaseAttempt stored = record.get(arm.step());
        return stored.isAnswered()
                ? new CaseAttempt(stored.status(), stored.text(), asked.answerIn(stored.text()), stored.usage())
                : stored;
    }

    boolean isRight(CaseAttempt attempt) {
        return attempt.isAnswered() && asked.isRight(attempt.answer());
    }

    /** Returns the agents' plain vote. If an agent has failed, it stands only with a majority of them all. */
    CaseAttempt vote() {
        List<CaseAttempt> ballots = panel.singleArms().stream()
                .filter(arm -> !arm.isChecked())
                .map(this::of)
                .toList();
        Spending usage = ballots.stream().map(CaseAttempt::usage).reduce(Spending.NONE, Spending::plus);
        List<String> answers = ballots.stream()
                .filter(CaseAttempt::isAnswered)
                .map(CaseAttempt::answer)
                .toList();
        String winner = answers.isEmpty() ? "" : asked.vote(answers);
        long backers = answers.stream()
                .filter(answer ->
                        AnswerGrader.areSame(answer, winner) || (asked.isRight(answer) && asked.isRight(winner)))
                .count();
        boolean stands = answers.size() == ballots.size() || backers * 2 > ballots.size();
        return new CaseAttempt(stands ? CaseAttempt.Status.ANSWERED : CaseAttempt.Status.FAILED, "", winner, usage);
    }

    /** Returns 1 if only the room is right, -1 if only the other is, and otherwise 0. It is empty if either has failed. */
    OptionalInt roomAgainst(CaseAttempt other) {
        return room().isAnswered() && other.isAnswered()
                ? OptionalInt.of(Boolean.compare(isRight(room()), isRight(other)))
                : OptionalInt.empty();
    }

    /** Like {@link #roomAgainst(CaseAttempt)}. A judge's preference counts only if it is the same in both orders. */
    OptionalInt roomAgainst(SoloBaseline arm) {
        if (!isJudged()) {
            return roomAgainst(of(arm));
        }
        List<CaseAttempt> judgements = judgementsOf(arm);
        if (!judgements.stream().allMatch(CaseAttempt::isAnswered)) {
            return OptionalInt.empty();
        }
        List<@Nullable Preference> preferences = judgements.stream()
                .<@Nullable Preference>map(each -> Preference.in(each.answer()))
                .toList();
        if (preferences.equals(List.of(Preference.FIRST, Preference.SECOND))) {
            return OptionalInt.of(1);
        }
        return OptionalInt.of(preferences.equals(List.of(Preference.SECOND, Preference.FIRST)) ? -1 : 0);
    }

    /** Returns the judge's steps on an arm, first that in which the room's reply came first. */
    List<CaseAttempt> judgementsOf(SoloBaseline arm) {
        return Stream.of(true, false)
                .map(isRoomFirst -> record.get(panel.judgementStep(arm, isRoomFirst)))
                .toList();
    }
}

package dev.roomyx.debate.answer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.log.Act;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.FinalAnswers;
import dev.roomyx.verdict.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets an answer beside the drafts of its room: which of them agree with it, which really differ, and what was corrected. */
final class DraftComparison {
    private final DraftTracker drafts;
    private final Candidate answer;
    private final LogSnapshot log;

    /** The answer and the texts that it was written from, oldest first. */
    private final List<DraftTracker.Entry> lineage = new ArrayList<>();

    DraftComparison(DraftTracker drafts, Candidate answer, LogSnapshot log) {
        this.drafts = drafts;
        this.answer = answer;
        this.log = log;
        DraftTracker.Entry entry = drafts.find(answer.seq());
        while (entry != null) {
            lineage.add(0, entry);
            Long base = entry.base();
            entry = base != null && base < entry.seq() ? drafts.find(base) : null;
        }
    }

    /** Returns the answer in a few words, or {@code null} if it has no such form. */
    @Nullable
    String finalAnswer() {
        return lineage.isEmpty() ? null : lineage.get(lineage.size() - 1).finalAnswer();
    }

    /** Returns {@code null} if no draft gives the same short answer, and nobody has voted. */
    @Nullable
    Agreement agreement() {
        long roster = log.state().roster().size();
        long authors = drafts.draftsAgreeingWith(answer.seq()).stream()
                .map(DraftTracker.Entry::from)
                .distinct()
                .count();
        if (authors > 0) {
            return new Agreement(authors, roster, true);
        }
        return answer.votes().isEmpty() ? null : new Agreement(answer.backers(), roster, false);
    }

    /** Returns {@code null} unless the answer is a merge. */
    @Nullable
    MergeRecord merge() {
        if (lineage.isEmpty() || !lineage.get(lineage.size() - 1).isMerge()) {
            return null;
        }
        DraftTracker.Entry first = lineage.get(0);
        Message draft = log.find(requireNonNullElse(first.base(), first.seq()));
        return draft == null ? null : new MergeRecord(draft, points(Act.CORRECTION));
    }

    private List<AnswerPoint> points(Act act) {
        List<Message> points = lineage.stream()
                .flatMap(entry -> entry.points().stream())
                .map(seq -> requireNonNull(log.find(seq)))
                .toList();
        return BriefPoints.pointsOf(act, points, log);
    }

    /** Returns the other short answers whose authors have not voted on the answer since. */
    List<AnswerPoint> dissent() {
        return drafts.all().stream()
                .filter(draft -> !draft.isMerge()
                        && givesAnotherAnswer(draft)
                        && !answer.votes().containsKey(draft.from()))
                .map(draft -> new AnswerPoint(requireNonNull(draft.finalAnswer()), draft.seq(), draft.from()))
                .toList();
    }

    private boolean givesAnotherAnswer(DraftTracker.Entry draft) {
        return finalAnswer() != null
                && draft.finalAnswer() != null
                && !FinalAnswers.areEqual(draft.finalAnswer(), finalAnswer());
    }

    /** Keeps the candidates that are ruled out, overruled or really differ from the answer. Equal answers are one candidate. */
    List<AlternativeCandidate> differing(List<AlternativeCandidate> others, AnswerOutcome outcome) {
        Map<Long, AnswerPoint> named = new HashMap<>();
        points(Act.ALTERNATIVE).forEach(point -> named.put(point.seq(), point));
        List<AlternativeCandidate> kept = new ArrayList<>();
        List<String> answersKept = new ArrayList<>();
        for (AlternativeCandidate other : others) {
            DraftTracker.Entry draft = drafts.find(other.candidate().seq());
            if (draft == null || other.candidate().status().isRuledOut()) {
                kept.add(other);
            } else if (outcome == AnswerOutcome.CHOSEN
                    && (draft.isMerge() || other.candidate().status() == Standing.AGREED)) {
                // The room had put it forward as its answer.
                kept.add(other);
            } else if (givesAnotherAnswer(draft)) {
                String words = requireNonNull(draft.finalAnswer());
                if (answersKept.stream().noneMatch(earlier -> FinalAnswers.areEqual(earlier, words))) {
                    answersKept.add(words);
                    kept.add(other);
                }
            } else if (named.containsKey(draft.seq())) {
                kept.add(new AlternativeCandidate(other.candidate(), other.title(), named.get(draft.seq())));
            }
        }
        return kept;
    }
}

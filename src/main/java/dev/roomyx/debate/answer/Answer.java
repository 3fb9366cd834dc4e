package dev.roomyx.debate.answer;

import static java.util.Objects.requireNonNull;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.SeatAgent;
import dev.roomyx.log.Spending;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.verdict.VerdictCalculator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a room has for the person who asked. {@code docs/answers.md} has the rules.
 *
 * @param proposal the text of the chosen candidate, or {@code null} if there is none
 * @param conceded the faults that were conceded of it, and that no amendment has put right
 * @param standing sentences on how the room has judged it, and what it lacks, followed by the verdict's warnings
 * @param acceptance the owner's words on accepting it, if the outcome is {@link AnswerOutcome#CHOSEN}
 * @param constraints the conditions that the owner has set
 * @param rejected the other candidates, best first, without those that have been revised. Of drafts, only those that really differ, or that the owner overruled.
 * @param agreement how far the seats agree with it, or {@code null} if nothing shows that
 * @param merge what was changed from the best draft, or {@code null} if the answer is no merge
 * @param absences a sentence for each seat that failed in its last turn, in a room with drafts
 * @param hasDrafts whether the seats were asked for full answers, as opposed to debating proposals
 * @param voidScores the scores that the seats have to give again, or {@code null} if there are none
 */
public record Answer(
        Path log,
        RoomState room,
        Verdict verdict,
        AnswerChoice choice,
        @Nullable Proposal proposal,
        List<AnswerPoint> conceded,
        String standing,
        @Nullable AnswerPoint acceptance,
        BriefPoints points,
        List<AnswerPoint> constraints,
        List<AnswerPoint> openQuestions,
        List<AlternativeCandidate> rejected,
        List<AnswerPoint> dissent,
        List<SeatAgent> seats,
        Spending usage,
        @Nullable Agreement agreement,
        @Nullable MergeRecord merge,
        List<String> absences,
        boolean hasDrafts,
        @Nullable VoidScores voidScores)
        implements ToJson {

    /** Computes the answer of a log as it is now. */
    public static Answer of(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            return of(log.path(), snapshot);
        }
    }

    /** Computes the answer from a snapshot of the log at {@code path}. It reads the log once, and then the messages that it quotes. */
    public static Answer of(Path path, LogSnapshot log) {
        AnswerCalculator calculator = new AnswerCalculator(log.firstState());
        for (Message message : log.after(0)) {
            calculator.add(message, log.state().roster());
        }
        return calculator.answer(path, log);
    }

    static Answer compose(
            Path path,
            LogSnapshot log,
            VerdictCalculator rules,
            AnswerTracker tracker,
            VoidScores.Tracker voided,
            JudgementQuoter judgements) {
        Verdict verdict = rules.verdict();
        RoomState room = log.state();
        AnswerChoice choice = tracker.choose(rules, verdict);
        Candidate candidate = choice.candidate();
        List<String> standing = new ArrayList<>();
        VoidScores voidScores = voided.of(verdict);
        if (voidScores != null) {
            standing.add(voidScores.describe(choice.outcome()));
        }
        standing.add(new StandingText(verdict, tracker.drafts(), room, log.firstState()).describe(choice));
        if (candidate != null && tracker.amendmentOf(candidate) > 0) {
            standing.add("Its text was then amended in #" + tracker.amendmentOf(candidate)
                    + ", to put right what had been conceded.");
        }
        List<String> absences = tracker.drafts().absences(room.roster());
        standing.addAll(absences);
        standing.addAll(verdict.warnings());
        DraftComparison drafts = candidate == null ? null : new DraftComparison(tracker.drafts(), candidate, log);
        List<AlternativeCandidate> others = alternativesTo(candidate, verdict, judgements, log);
        return new Answer(
                path,
                room,
                verdict,
                choice,
                candidate == null ? null : proposalOf(candidate, tracker, log),
                candidate == null
                        ? List.of()
                        : judgements.concessionsOn(candidate).stream()
                                .filter(concession -> concession.seq() > tracker.amendmentOf(candidate))
                                .toList(),
                String.join(" ", standing),
                choice.outcome() == AnswerOutcome.CHOSEN ? quote(tracker.acceptedAt(), log) : null,
                candidate == null ? BriefPoints.NONE : pointsOn(candidate, tracker, judgements, log),
                judgements.constraints(),
                distinctQuestions(tracker.openQuestions(), log),
                drafts == null ? others : drafts.differing(others, choice.outcome()),
                candidate == null ? List.of() : dissentOn(candidate, requireNonNull(drafts), judgements),
                tracker.seats(room.roster()),
                tracker.spending(),
                drafts == null ? null : drafts.agreement(),
                drafts == null ? null : drafts.merge(),
                absences,
                !tracker.drafts().all().isEmpty(),
                voidScores);
    }

    /** Returns one objection for each seat that has any. */
    private static List<AnswerPoint> dissentOn(
            Candidate candidate, DraftComparison drafts, JudgementQuoter judgements) {
        Map<String, AnswerPoint> bySeat = new LinkedHashMap<>();
        Stream.concat(drafts.dissent().stream(), judgements.dissentOn(candidate).stream())
                .forEach(point -> bySeat.putIfAbsent(point.from(), point));
        return List.copyOf(bySeat.values());
    }

    private static Proposal proposalOf(Candidate candidate, AnswerTracker tracker, LogSnapshot log) {
        Proposal proposal = Proposal.of(candidate.seq(), log);
        Message amendment = log.find(tracker.amendmentOf(candidate));
        return amendment == null ? proposal : proposal.amendedBy(amendment);
    }

    private static AnswerPoint quote(long seq, LogSnapshot log) {
        return AnswerPoint.excerptOf(requireNonNull(log.find(seq)), log.state().roster());
    }

    private static BriefPoints pointsOn(
            Candidate candidate, AnswerTracker tracker, JudgementQuoter judgements, LogSnapshot log) {
        BriefPoints brief = BriefPoints.ofBrief(tracker.currentBriefOn(candidate), log);
        return brief.isEmpty() ? judgements.excerptsOn(candidate) : brief;
    }

    private static List<AnswerPoint> distinctQuestions(List<Long> seqs, LogSnapshot log) {
        Map<String, AnswerPoint> byText = new LinkedHashMap<>();
        for (long seq : seqs) {
            AnswerPoint question = quote(seq, log);
            byText.putIfAbsent(question.text(), question);
        }
        return List.copyOf(byText.values());
    }

    private static List<AlternativeCandidate> alternativesTo(
            @Nullable Candidate answer, Verdict verdict, JudgementQuoter judgements, LogSnapshot log) {
        return verdict.ranked().stream()
                .filter(other -> !other.equals(answer) && other.status() != Standing.SUPERSEDED)
                .map(other -> new AlternativeCandidate(
                        other, Proposal.of(other.seq(), log).title(), judgements.objectionTo(other)))
                .toList();
    }

    /** How firmly the answer stands. */
    public AnswerOutcome outcome() {
        return choice.outcome();
    }

    /** Whether the answer is a merged text that has not been put to the vote, as in a quick room. */
    public boolean isUncheckedMerge() {
        return merge != null && requireNonNull(choice.candidate()).votes().isEmpty();
    }

    /** Whether the answer may yet change by scores that were never given, as after a run that was broken off. */
    public boolean awaitsScores() {
        return !outcome().isDecided()
                && merge == null
                && (verdict.candidates().isEmpty()
                        || verdict.candidates().stream().anyMatch(other -> other.status() == Standing.UNSCORED));
    }

    @Override
    public JsonObject toJson() {
        Candidate candidate = choice.candidate();
        return new JsonObject()
                .put("log", log.toString())
                .put("question", room.goal().statement())
                .put("outcome", outcome().word())
                .putNullable("candidate", candidate == null ? null : candidate.seq())
                .putNullable("title", proposal == null ? null : proposal.title())
                .putNullable("text", proposal == null ? null : proposal.text())
                .putNullable("score", candidate == null ? null : candidate.score())
                .put("standing", standing)
                .put(
                        "tied",
                        choice.tied().isEmpty()
                                ? null
                                : choice.tied().stream().map(Candidate::seq).toList())
                .put("warnings", verdict.warnings().isEmpty() ? null : verdict.warnings())
                .putNullable(
                        "final",
                        proposal == null
                                ? null
                                : proposal.versions().get(0).marks().finalAnswer())
                .putNullable("agreement", agreement)
                .put("corrections", merge == null ? List.of() : merge.corrections())
                .put("conceded", conceded.isEmpty() ? null : conceded)
                .put("reasons", points.reasons())
                .put("risks", points.risks())
                .put("next_steps", points.nextSteps())
                .put("points_from", points.areExcerpts() ? "excerpts" : "brief")
                .put("constraints", constraints)
                .put("open_questions", openQuestions)
                .put("rejected", rejected)
                .put("dissent", dissent)
                .put("seats", seats)
                .put("usage", usage);
    }
}

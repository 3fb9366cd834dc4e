package dev.roomyx.debate.answer;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.answer.JudgementIndex.Ballot;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Vote;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.VerdictCalculator;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds in a log what was said for and against each candidate, and quotes it. */
final class JudgementQuoter {
    private static final int MAX_EXCERPTS = 5;

    private final LogSnapshot log;
    private final Roster roster;
    private final JudgementIndex index;

    JudgementQuoter(JudgementIndex index, LogSnapshot log) {
        this.index = index;
        this.log = log;
        this.roster = log.state().roster();
    }

    /** The owner's constraints, and their vetoes that name no pitch. */
    List<AnswerPoint> constraints() {
        return quote(index.constraints.stream()).toList();
    }

    /** The faults that were conceded of a candidate, in the words of whoever defended it. */
    List<AnswerPoint> concessionsOn(Candidate candidate) {
        return index.concessions.getOrDefault(candidate.seq(), List.of()).stream()
                .map(seq -> requireNonNull(log.find(seq)))
                .map(message -> new AnswerPoint(message.body().strip(), message.seq(), roster.idOf(message.from())))
                .toList();
    }

    /** The scores at or above the median stand as reasons. The challenges, open ones first, and the lower scores stand as risks. */
    BriefPoints excerptsOn(Candidate candidate) {
        double median = candidate.scores().isEmpty()
                ? 0
                : VerdictCalculator.median(candidate.scores().values());
        List<Long> reasons = new ArrayList<>();
        Set<Long> risks = new LinkedHashSet<>(candidate.openChallenges());
        for (String seat : scorersBestFirst(candidate)) {
            Long seq = requireNonNull(index.lastScores.get(new Ballot(candidate.seq(), seat)));
            if (requireNonNull(candidate.scores().get(seat)) >= median) {
                reasons.add(seq);
            } else {
                risks.add(seq);
            }
        }
        risks.addAll(index.challenges.getOrDefault(candidate.seq(), List.of()));
        return new BriefPoints(
                quote(reasons.stream()).limit(MAX_EXCERPTS).toList(),
                quote(risks.stream()).limit(MAX_EXCERPTS).toList(),
                List.of(),
                true);
    }

    private static List<String> scorersBestFirst(Candidate candidate) {
        return candidate.scores().entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The votes other than a plain yes, and the scores below the fail mark of those who have not voted. */
    List<AnswerPoint> dissentOn(Candidate candidate) {
        double failMark = log.state().goal().threshold().failBelow();
        List<AnswerPoint> dissent = new ArrayList<>();
        for (String seat : roster.ids()) {
            Ballot ballot = new Ballot(candidate.seq(), seat);
            Vote vote = candidate.votes().get(seat);
            if (vote != null && vote != Vote.YES) {
                dissent.add(quote(requireNonNull(index.lastVotes.get(ballot))));
            } else if (vote == null && candidate.scores().getOrDefault(seat, failMark) < failMark) {
                dissent.add(quote(requireNonNull(index.lastScores.get(ballot))));
            }
        }
        return dissent;
    }

    /** What speaks most against a candidate: its veto, its withdrawal, or else the reason for its lowest score. */
    @Nullable
    AnswerPoint objectionTo(Candidate candidate) {
        List<String> scorers = scorersBestFirst(candidate);
        Long seq = null;
        if (candidate.status() == Standing.VETOED) {
            seq = index.vetoes.get(candidate.seq());
        } else if (candidate.status() == Standing.WITHDRAWN) {
            seq = index.withdrawals.get(candidate.seq());
        } else if (!scorers.isEmpty()) {
            seq = index.lastScores.get(new Ballot(candidate.seq(), scorers.get(scorers.size() - 1)));
        }
        return quote(Stream.ofNullable(seq)).findFirst().orElse(null);
    }

    /** A message without words is left out. */
    private Stream<AnswerPoint> quote(Stream<Long> seqs) {
        return seqs.map(this::quote).filter(point -> !point.text().isEmpty());
    }

    private AnswerPoint quote(long seq) {
        return AnswerPoint.excerptOf(requireNonNull(log.find(seq)), roster);
    }
}

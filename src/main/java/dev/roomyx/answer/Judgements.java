package dev.roomyx.answer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Vote;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds in a log what was said for and against each candidate, and quotes it. */
final class Judgements {
    private static final int MAX_EXCERPTS = 5;

    private record Ballot(long candidate, String seat) {}

    private final LogSnapshot log;
    private final Roster roster;
    private final Map<Ballot, Long> lastScores = new HashMap<>();
    private final Map<Ballot, Long> lastVotes = new HashMap<>();
    private final Map<Long, List<Long>> challenges = new HashMap<>();
    private final Map<Long, Long> vetoes = new HashMap<>();
    private final Map<Long, Long> withdrawals = new HashMap<>();
    private final List<Long> constraints = new ArrayList<>();

    Judgements(LogSnapshot log) {
        this.log = log;
        this.roster = log.state().roster();
    }

    void add(Message message) {
        Long target = message.inReplyTo();
        if (message.records(CommandKind.CONSTRAINT) || (message.records(CommandKind.VETO) && target == null)) {
            constraints.add(message.seq());
        } else if (target != null) {
            addReply(message, target);
        }
    }

    private void addReply(Message message, long target) {
        if (message.records(CommandKind.VETO)) {
            vetoes.put(target, message.seq());
        } else if (message.does(Act.WITHDRAW)) {
            withdrawals.put(target, message.seq());
        } else if (message.is(Kind.CHALLENGE)) {
            challenges.computeIfAbsent(target, pitch -> new ArrayList<>()).add(message.seq());
        } else if (message.is(Kind.VOTE)) {
            addBallot(message, new Ballot(target, roster.idOf(message.from())));
        }
    }

    private void addBallot(Message message, Ballot ballot) {
        if (message.score() != null) {
            lastScores.put(ballot, message.seq());
        }
        if (message.vote() != null) {
            lastVotes.put(ballot, message.seq());
        }
    }

    /** The owner's constraints, and their vetoes that name no pitch. */
    List<Point> constraints() {
        return quote(constraints.stream()).toList();
    }

    /** The scores at or above the median stand as reasons. The challenges, open ones first, and the lower scores stand as risks. */
    Points excerptsOn(Candidate candidate) {
        double median = requireNonNullElse(candidate.score(), 0.0);
        List<Long> reasons = new ArrayList<>();
        Set<Long> risks = new LinkedHashSet<>(candidate.openChallenges());
        for (String seat : scorersBestFirst(candidate)) {
            Long seq = requireNonNull(lastScores.get(new Ballot(candidate.seq(), seat)));
            if (requireNonNull(candidate.scores().get(seat)) >= median) {
                reasons.add(seq);
            } else {
                risks.add(seq);
            }
        }
        risks.addAll(challenges.getOrDefault(candidate.seq(), List.of()));
        return new Points(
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
    List<Point> dissentOn(Candidate candidate) {
        double failMark = log.state().goal().threshold().failBelow();
        List<Point> dissent = new ArrayList<>();
        for (String seat : roster.ids()) {
            Ballot ballot = new Ballot(candidate.seq(), seat);
            Vote vote = candidate.votes().get(seat);
            if (vote != null && vote != Vote.YES) {
                dissent.add(quote(requireNonNull(lastVotes.get(ballot))));
            } else if (vote == null && candidate.scores().getOrDefault(seat, failMark) < failMark) {
                dissent.add(quote(requireNonNull(lastScores.get(ballot))));
            }
        }
        return dissent;
    }

    /** What speaks most against a candidate: its veto, its withdrawal, or else the reason for its lowest score. */
    @Nullable
    Point objectionTo(Candidate candidate) {
        List<String> scorers = scorersBestFirst(candidate);
        Long seq = null;
        if (candidate.status() == Standing.VETOED) {
            seq = vetoes.get(candidate.seq());
        } else if (candidate.status() == Standing.WITHDRAWN) {
            seq = withdrawals.get(candidate.seq());
        } else if (!scorers.isEmpty()) {
            seq = lastScores.get(new Ballot(candidate.seq(), scorers.get(scorers.size() - 1)));
        }
        return quote(Stream.ofNullable(seq)).findFirst().orElse(null);
    }

    /** A message without words is left out. */
    private Stream<Point> quote(Stream<Long> seqs) {
        return seqs.map(this::quote).filter(point -> !point.text().isEmpty());
    }

    private Point quote(long seq) {
        return Point.excerptOf(requireNonNull(log.find(seq)), roster);
    }
}

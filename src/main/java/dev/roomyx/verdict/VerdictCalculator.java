package dev.roomyx.verdict;

import static java.util.Objects.requireNonNull;

import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Marks;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.SeenSeq;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Turn;
import dev.roomyx.log.VersionedRule;
import dev.roomyx.log.Vote;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies the rules of the verdict to a log's messages, one at a time and in order. It keeps who did what to each
 * pitch, and no text. It is not safe for use by several threads.
 */
public final class VerdictCalculator {
    private static final String SCORE_PHASE = "score";

    private static final class Pitch {
        final String from;
        final @Nullable Long revises;
        final Marks marks;
        final long seen;
        final Ballots<Double> scores = new Ballots<>();
        final Ballots<Vote> votes = new Ballots<>();
        /** The seats that were asked for a score and gave none. */
        final Ballots<Turn> missedScores = new Ballots<>();

        final Set<Long> openChallenges = new LinkedHashSet<>();
        boolean vetoed;
        boolean superseded;
        boolean withdrawn;

        Pitch(String from, @Nullable Long revises, Marks marks, long seen) {
            this.marks = marks;
            this.seen = seen;
            this.from = from;
            this.revises = revises;
        }
    }

    private record Challenge(Pitch target, String from) {}

    private final Map<Long, Pitch> pitches = new LinkedHashMap<>();
    private final Map<Long, Challenge> openChallenges = new HashMap<>();
    private final VerdictWarnings warnings = new VerdictWarnings();
    private RoomState state;
    private boolean levelsScorers;

    /** The seq of the owner's latest change of the rules. A ballot counts only if its author had seen it. */
    private long rulesChangedAt;

    public VerdictCalculator(RoomState firstState) {
        this.state = firstState;
    }

    /** The goal and roster after the messages so far. */
    public RoomState state() {
        return state;
    }

    /** The seq that a ballot's author must have seen for it to count, or 0. */
    public long rulesChangedAt() {
        return rulesChangedAt;
    }

    /** Takes in the next message of the log. */
    public void add(Message message) {
        state = state.after(message);
        warnings.add(message, state.roster());
        levelsScorers |= message.marks().rule() == VersionedRule.LEVELS_SCORERS;
        if (message.changesTheRules()) {
            rulesChangedAt = Math.max(rulesChangedAt, message.seq());
        }
        Pitch target = pitches.get(message.inReplyTo());
        if (message.is(Kind.PITCH)) {
            addPitch(message, target);
        } else if (message.is(Kind.ANSWER)) {
            addAnswer(message);
        } else if (target != null) {
            addJudgement(message, target);
        } else if (message.from().equals(Roster.DISPATCHER) && message.turn() != null) {
            addMissedScores(message.turn(), SeenSeq.of(message));
        }
    }

    private void addPitch(Message message, @Nullable Pitch earlier) {
        if (pitches.containsKey(message.seq())) {
            return;
        }
        Long revises = null;
        if (earlier != null && isSamePerson(earlier.from, message.from())) {
            earlier.superseded = true;
            revises = message.inReplyTo();
        }
        pitches.put(message.seq(), new Pitch(message.from(), revises, message.marks(), SeenSeq.of(message)));
    }

    /** An answer closes a challenge only if it is from the pitch's author or from the challenger. */
    private void addAnswer(Message answer) {
        Challenge challenge = openChallenges.get(answer.inReplyTo());
        if (challenge != null && closes(answer, challenge)) {
            openChallenges.remove(answer.inReplyTo());
            challenge.target().openChallenges.remove(answer.inReplyTo());
        }
    }

    private boolean closes(Message answer, Challenge challenge) {
        String author = challenge.target().from;
        return isSamePerson(answer.from(), author)
                || isSamePerson(answer.from(), challenge.from())
                || (author.equals(Roster.OWNER) && answer.marks().rule() == VersionedRule.DEFENDS_OWNERS_PITCH);
    }

    /** Takes in a veto, challenge, score or vote that replies to a pitch. */
    private void addJudgement(Message message, Pitch target) {
        long seen = SeenSeq.of(message);
        if (message.records(CommandKind.VETO)) {
            target.vetoed = true;
        } else if (message.does(Act.WITHDRAW)) {
            target.withdrawn |= isSamePerson(message.from(), target.from);
        } else if (message.is(Kind.CHALLENGE)) {
            openChallenges.put(message.seq(), new Challenge(target, message.from()));
            target.openChallenges.add(message.seq());
        } else if (message.is(Kind.VOTE) && seen >= rulesChangedAt) {
            if (message.score() != null && state.goal().threshold().isOnScale(message.score())) {
                target.scores.cast(message.from(), message.score(), seen);
            }
            if (message.vote() != null) {
                target.votes.cast(message.from(), message.vote(), seen);
            }
        }
    }

    private void addMissedScores(Turn turn, long seen) {
        if (!turn.phase().equals(SCORE_PHASE)) {
            return;
        }
        for (Long seq : turn.missed()) {
            Pitch pitch = pitches.get(seq);
            if (pitch != null) {
                pitch.missedScores.cast(turn.seat(), turn, seen);
            }
        }
    }

    /**
     * Returns the highest seq that the author had been shown. One who does not say is taken to have seen everything.
     */
    private boolean isSamePerson(String one, String other) {
        return state.roster().idOf(one).equals(state.roster().idOf(other));
    }

    /** Returns the verdict on the messages so far. More may be added afterwards. */
    public Verdict verdict() {
        Map<Long, Map<String, Double>> marks = new LinkedHashMap<>();
        pitches.forEach((seq, pitch) -> marks.put(seq, countedScores(pitch)));
        ScoreLeveller levelled = levelsScorers
                ? new ScoreLeveller(marks, state.goal().threshold().top())
                : null;
        List<Candidate> candidates = new ArrayList<>(pitches.size());
        Set<Long> vetoed = new HashSet<>();
        pitches.forEach((seq, pitch) -> {
            if (pitch.vetoed || vetoed.contains(pitch.revises)) {
                vetoed.add(seq);
            }
            Map<String, Double> scores = requireNonNull(marks.get(seq));
            Double score = null;
            if (!scores.isEmpty()) {
                score = levelled != null ? levelled.scoreOf(seq) : Double.valueOf(median(scores.values()));
            }
            candidates.add(toCandidate(seq, pitch, scores, score, vetoed.contains(seq)));
        });
        settleEqualDrafts(candidates);
        preferMergeOnATie(candidates);
        List<String> doubts = new ArrayList<>(warnings.describe(state));
        if (levelled != null) {
            VerdictWarnings.describeIncomparable(new Verdict(candidates), levelled)
                    .ifPresent(doubts::add);
            if (!tiedOptions(new Verdict(candidates)).isEmpty()) {
                candidates.replaceAll(candidate ->
                        candidate.status() == Standing.AGREED ? candidate.withStatus(Standing.PASSED) : candidate);
            }
        }
        return new Verdict(List.copyOf(candidates), List.copyOf(doubts));
    }

    /** Returns the owner's options that share the first place of a verdict, or none if one is ahead. */
    public List<Candidate> tiedOptions(Verdict verdict) {
        List<Candidate> options = verdict.ranked().stream()
                .filter(candidate -> pitchOf(candidate).marks.act() == Act.OPTION)
                .filter(option -> option.status().isLive()
                        && option.status() != Standing.UNSCORED
                        && option.status() != Standing.FAILED)
                .toList();
        List<Candidate> first = options.stream()
                .filter(option -> option.status() == options.get(0).status()
                        && Objects.equals(option.score(), options.get(0).score()))
                .toList();
        return levelsScorers && first.size() > 1 ? first : List.of();
    }

    /** If every participant's draft gives the same final answer, the first is agreed with no score, and stands for the others. */
    private void settleEqualDrafts(List<Candidate> candidates) {
        List<Candidate> live = candidates.stream()
                .filter(candidate -> candidate.status().isLive())
                .toList();
        if (live.size() < 2
                || !live.stream().allMatch(draft -> isUncheckedDraftLike(live.get(0), draft))
                || !live.stream()
                        .map(Candidate::from)
                        .toList()
                        .containsAll(state.roster().ids())) {
            return;
        }
        Map<String, Vote> votes = new LinkedHashMap<>();
        state.roster().ids().forEach(id -> votes.put(id, Vote.YES));
        Candidate first = live.get(0);
        candidates.replaceAll(
                candidate -> candidate.status().isLive() ? candidate.withStatus(Standing.SUPERSEDED) : candidate);
        candidates.set(
                candidates.indexOf(first.withStatus(Standing.SUPERSEDED)),
                new Candidate(
                        first.seq(),
                        first.from(),
                        Standing.AGREED,
                        null,
                        Map.of(),
                        Collections.unmodifiableMap(votes),
                        List.of(),
                        List.of()));
    }

    private boolean isUncheckedDraftLike(Candidate first, Candidate candidate) {
        Pitch pitch = pitchOf(candidate);
        return pitch.marks.act() == Act.DRAFT
                && pitch.seen >= rulesChangedAt
                && candidate.score() == null
                && candidate.openChallenges().isEmpty()
                && FinalAnswers.areEqual(pitchOf(first).marks.finalAnswer(), pitch.marks.finalAnswer());
    }

    /** An agreed merge supersedes the earlier candidates that score the same, since it has their faults put right. */
    private void preferMergeOnATie(List<Candidate> candidates) {
        for (Candidate merge : List.copyOf(candidates)) {
            if (merge.status() == Standing.AGREED && pitchOf(merge).marks.act() == Act.MERGE) {
                candidates.replaceAll(other -> other.seq() < merge.seq()
                                && other.status() == Standing.AGREED
                                && Objects.equals(other.score(), merge.score())
                        ? other.withStatus(Standing.SUPERSEDED)
                        : other);
            }
        }
    }

    private Pitch pitchOf(Candidate candidate) {
        return requireNonNull(pitches.get(candidate.seq()));
    }

    private Map<String, Double> countedScores(Pitch pitch) {
        Map<String, Double> scores = pitch.scores.counted(state.roster(), rulesChangedAt);
        Act act = pitch.marks.act();
        if (act == null || !act.isFullAnswer()) {
            scores.remove(state.roster().idOf(pitch.from));
        }
        return scores;
    }

    private Candidate toCandidate(
            long seq, Pitch pitch, Map<String, Double> scores, @Nullable Double score, boolean vetoed) {
        Roster roster = state.roster();
        Map<String, Vote> votes = pitch.votes.counted(roster, rulesChangedAt);
        return new Candidate(
                seq,
                roster.idOf(pitch.from),
                vetoed ? Standing.VETOED : standingOf(pitch, scores.keySet(), score, votes.values()),
                score,
                Collections.unmodifiableMap(scores),
                Collections.unmodifiableMap(votes),
                List.copyOf(pitch.openChallenges),
                roster.ids().stream().filter(id -> !votes.containsKey(id)).toList());
    }

    private Standing standingOf(Pitch pitch, Set<String> scorers, @Nullable Double score, Collection<Vote> votes) {
        if (pitch.withdrawn) {
            return Standing.WITHDRAWN;
        }
        if (pitch.superseded) {
            return Standing.SUPERSEDED;
        }
        if (score == null || !hasEnoughScores(pitch, scorers)) {
            return Standing.UNSCORED;
        }
        Threshold threshold = state.goal().threshold();
        if (score < threshold.failBelow()) {
            return Standing.FAILED;
        }
        if (score < threshold.passAtOrAbove()) {
            return Standing.BORDERLINE;
        }
        boolean backed = votes.stream().filter(Vote::backs).count() >= state.quorum();
        return backed && pitch.openChallenges.isEmpty() ? Standing.AGREED : Standing.PASSED;
    }

    /** Two scores are enough. So is one, if everyone else who could score was asked and gave none. */
    private boolean hasEnoughScores(Pitch pitch, Set<String> scorers) {
        if (scorers.size() != 1) {
            return scorers.size() > 1;
        }
        Roster roster = state.roster();
        Set<String> outstanding = new HashSet<>(roster.ids());
        outstanding.remove(roster.idOf(pitch.from));
        outstanding.removeAll(scorers);
        outstanding.removeAll(pitch.missedScores.counted(roster, rulesChangedAt).keySet());
        return outstanding.isEmpty();
    }

    /** Returns the median of at least one score. It averages in decimal, so that 79.9 and 80.1 reach a pass mark of 80 exactly. */
    public static double median(Collection<Double> scores) {
        List<Double> sorted = scores.stream().sorted().toList();
        return BigDecimal.valueOf(sorted.get((sorted.size() - 1) / 2))
                .add(BigDecimal.valueOf(sorted.get(sorted.size() / 2)))
                .divide(BigDecimal.valueOf(2))
                .doubleValue();
    }
}

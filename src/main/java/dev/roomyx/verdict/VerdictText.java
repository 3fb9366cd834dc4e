package dev.roomyx.verdict;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeMarkdown;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The sentences that describe a room's thresholds and verdict. The commands, the terminal UI and the report share them,
 * so that they all say the same.
 */
public final class VerdictText {
    private static final int MAX_NAMES = 8;

    private VerdictText() {}

    /** States the thresholds, such as {@code Pass at 80, fail below 60, on a scale of 0 to 100. Backers needed: 3.} */
    public static String bar(RoomState state) {
        Threshold threshold = state.goal().threshold();
        return "Pass at " + Numbers.plain(threshold.passAtOrAbove()) + ", fail below "
                + Numbers.plain(threshold.failBelow()) + ", on a scale of " + threshold.scale() + ". Backers needed: "
                + state.quorum() + ".";
    }

    /** Names the winner and its score, or says why there is no decision. */
    public static String outcome(Verdict verdict, Roster roster) {
        Candidate winner = verdict.winner();
        if (winner == null) {
            return verdict.candidates().isEmpty()
                    ? "No decision: nothing has been pitched."
                    : "No decision: no candidate is agreed.";
        }
        String author = SafeText.line(roster.nameOf(winner.from()));
        if (winner.score() == null) {
            return "Goal met: #" + winner.seq() + " by " + author
                    + " is agreed, since every seat gave the same answer.";
        }
        String sentence =
                "Goal met: #" + winner.seq() + " by " + author + " is agreed, with a score of " + score(winner) + ".";
        if (restsOnOneScore(winner, roster)) {
            return sentence + " It has " + oneScoreNote(winner, roster) + ".";
        }
        return sentence;
    }

    /** The candidate's score, or {@code -} if it has none. */
    public static String score(Candidate candidate) {
        return candidate.score() == null ? "-" : Numbers.plain(candidate.score());
    }

    /** What keeps a candidate from being agreed, and whether it has only one score. Empty if there is nothing to say. */
    public static String obstacle(Candidate candidate, RoomState state) {
        return obstacle(candidate, state, true);
    }

    /** Like {@link #obstacle(Candidate, RoomState)}, and waits for nobody unless {@code isOpen} says that votes may still come. */
    public static String obstacle(Candidate candidate, RoomState state, boolean isOpen) {
        List<String> parts = new ArrayList<>();
        if (candidate.status() == Standing.UNSCORED) {
            parts.add(isOpen ? "needs more scores" : "not scored in full");
        }
        boolean lacksBackers = candidate.status() == Standing.PASSED && candidate.backers() < state.quorum();
        if (lacksBackers && !isOpen && candidate.votes().isEmpty()) {
            parts.add("not put to the vote");
        } else if (lacksBackers) {
            parts.add(candidate.backers() + " of " + Numbers.count(state.quorum(), "backer"));
            if (isOpen && !candidate.waitingFor().isEmpty()) {
                parts.add("waiting for " + names(candidate.waitingFor(), state.roster()));
            }
        }
        if (candidate.status().isLive() && !candidate.openChallenges().isEmpty()) {
            parts.add("open challenge "
                    + candidate.openChallenges().stream().map(seq -> "#" + seq).collect(joining(", ")));
        }
        if (restsOnOneScore(candidate, state.roster())) {
            parts.add(oneScoreNote(candidate, state.roster()));
        }
        return SafeText.line(String.join("; ", parts));
    }

    /** Whether the candidate is judged on one score because the other possible scorers were absent. */
    private static boolean restsOnOneScore(Candidate candidate, Roster roster) {
        return candidate.status().isLive()
                && candidate.status() != Standing.UNSCORED
                && candidate.scores().size() == 1
                && !absentScorers(candidate, roster).isEmpty();
    }

    private static String oneScoreNote(Candidate candidate, Roster roster) {
        List<String> absent = absentScorers(candidate, roster);
        return SafeText.line(
                "only one score, since " + names(absent, roster) + (absent.size() == 1 ? " was" : " were") + " absent");
    }

    private static List<String> absentScorers(Candidate candidate, Roster roster) {
        return roster.ids().stream()
                .filter(id ->
                        !id.equals(candidate.from()) && !candidate.scores().containsKey(id))
                .toList();
    }

    /** Lists only the first few, since a large roster would otherwise be repeated for every candidate. */
    private static String names(List<String> ids, Roster roster) {
        String listed = ids.stream()
                .limit(MAX_NAMES)
                .map(id -> SafeText.excerpt(roster.nameOf(id), 40))
                .collect(joining(", "));
        return ids.size() <= MAX_NAMES ? listed : listed + " and " + (ids.size() - MAX_NAMES) + " more";
    }

    /** Each score that counts, such as {@code Bo 88, Cy 82}. */
    public static String scores(Candidate candidate, Roster roster) {
        return byName(candidate.scores(), Numbers::plain, roster);
    }

    /** Each vote that counts, such as {@code Ann yes, Cy reservations}. */
    public static String votes(Candidate candidate, Roster roster) {
        return byName(candidate.votes(), Vote::word, roster);
    }

    private static <T> String byName(Map<String, T> ballots, Function<T, String> word, Roster roster) {
        return SafeText.line(ballots.entrySet().stream()
                .map(ballot -> roster.nameOf(ballot.getKey()) + " " + word.apply(ballot.getValue()))
                .collect(joining(", ")));
    }

    /** The first line of a pitch, without its Markdown. */
    public static String title(Message pitch) {
        return titleOf(pitch.body());
    }

    /** Like {@link #title}, for a text that need not be in the log. */
    public static String titleOf(String body) {
        String firstLine = body.strip().lines().findFirst().orElse("");
        return SafeText.excerpt(SafeMarkdown.plainText(SafeText.excerpt(firstLine, 400)), 100);
    }
}

package dev.roomyx.web.room;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.debate.answer.Proposal;
import dev.roomyx.debate.answer.VoidScores;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Vote;
import dev.roomyx.report.ScoreScale;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeMarkdown;
import dev.roomyx.text.SafeText;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.VerdictText;
import dev.roomyx.web.catalog.RoomDigest;
import dev.roomyx.web.catalog.RoomDigest.CandidateThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A candidate as a card shows it.
 *
 * @param key the seq of its first pitch, which stays when it is revised
 * @param colour its author's, or for an option of the owner's one of its own
 * @param score the median, or an empty string
 * @param voidScore the score that it had before the rules changed, while it waits for new ones, or an empty string
 * @param obstacle what keeps it from being agreed
 * @param history its revisions and challenges, counted
 */
record CandidateCard(
        long seq,
        long key,
        Author author,
        String colour,
        String title,
        String excerpt,
        String status,
        String tone,
        String score,
        String voidScore,
        double scoreAt,
        List<Ballot> ballots,
        String obstacle,
        String history,
        boolean isAnswer,
        boolean isAccepted,
        boolean isRuledOut) {

    private static final int EXCERPT_CHARS = 220;

    /** One seat's score and vote, either of which may be empty. */
    record Ballot(Author author, String score, double scoreAt, String vote) {}

    static CandidateCard of(Candidate candidate, RoomDigest digest, LogSnapshot log) {
        Answer answer = digest.answer();
        Roster roster = answer.room().roster();
        ScoreScale scale = ScoreScale.of(answer);
        CandidateThread thread = digest.threads()
                .getOrDefault(candidate.seq(), new CandidateThread(List.of(candidate.seq()), 0, new TreeMap<>()));
        Proposal proposal = Proposal.of(candidate.seq(), log);
        Author author = Author.of(candidate.from(), roster);
        long key = thread.versions().get(0);
        Candidate chosen = answer.choice().candidate();
        boolean isAnswer = chosen != null && chosen.seq() == candidate.seq();
        boolean accepted = isAnswer && answer.outcome() == AnswerOutcome.CHOSEN;
        boolean isPassedOver = !isAnswer && chosen != null && candidate.status() == Standing.AGREED;
        boolean isOpen =
                digest.lastRun().debateStop() == null && !answer.outcome().isDecided();
        String status = statusOf(candidate, isAnswer ? answer.outcome() : AnswerOutcome.NONE);
        String tone = accepted ? "good" : toneOf(candidate.status());
        return new CandidateCard(
                candidate.seq(),
                key,
                author,
                author.id().equals(Roster.OWNER) ? "seat-" + Math.floorMod(key + 2, Author.COLOURS) : author.colour(),
                proposal.title(),
                excerptOf(requireNonNull(log.find(candidate.seq())), proposal.title()),
                isPassedOver ? status + ", not chosen" : status,
                isPassedOver ? "plain" : tone,
                candidate.score() == null ? "" : VerdictText.score(candidate),
                voidScoreOf(candidate, answer.voidScores()),
                scale.positionOf(Objects.requireNonNullElse(candidate.score(), 0.0)),
                ballotsOn(candidate, roster, scale),
                VerdictText.obstacle(candidate, answer.room(), isOpen),
                historyOf(thread),
                isAnswer,
                accepted,
                candidate.status().isRuledOut());
    }

    private static String voidScoreOf(Candidate candidate, @Nullable VoidScores voided) {
        Candidate before = voided == null ? null : voided.scoredBefore(candidate.seq());
        return before == null || candidate.score() != null ? "" : VerdictText.score(before);
    }

    private static String statusOf(Candidate candidate, AnswerOutcome outcome) {
        return switch (outcome) {
            case CHOSEN -> "chosen";
            case LEADING -> "leading, " + candidate.status().word();
            case AGREED, NONE -> candidate.status().word();
        };
    }

    private static String excerptOf(Message pitch, String title) {
        String start = pitch.body().substring(0, Math.min(pitch.body().length(), 4 * EXCERPT_CHARS));
        // A heading or a table's row would run into the sentences around it.
        String prose = start.lines()
                .filter(line -> !line.matches("\\s*(#+ .*|\\|.*|\\*\\*[^*]*\\*\\*:?\\s*)"))
                .collect(Collectors.joining("\n"));
        String words = SafeText.excerpt(SafeMarkdown.plainText(prose), 4 * EXCERPT_CHARS);
        return SafeText.excerpt(
                words.startsWith(title) ? words.substring(title.length()).replaceFirst("^[.:!? ]+", "") : words,
                EXCERPT_CHARS);
    }

    private static String toneOf(Standing standing) {
        return switch (standing) {
            case AGREED, PASSED -> "good";
            case BORDERLINE -> "mixed";
            case FAILED, VETOED -> "bad";
            case UNSCORED, WITHDRAWN, SUPERSEDED -> "plain";
        };
    }

    private static List<Ballot> ballotsOn(Candidate candidate, Roster roster, ScoreScale scale) {
        List<Ballot> ballots = new ArrayList<>();
        for (String seat : roster.ids()) {
            Double score = candidate.scores().get(seat);
            Vote vote = candidate.votes().get(seat);
            if (score != null || vote != null) {
                ballots.add(new Ballot(
                        Author.of(seat, roster),
                        score == null ? "" : Numbers.plain(score),
                        score == null ? 0 : scale.positionOf(score),
                        vote == null ? "" : vote.word()));
            }
        }
        return ballots;
    }

    private static String historyOf(CandidateThread thread) {
        List<String> parts = new ArrayList<>();
        if (thread.versions().size() > 1) {
            parts.add(Numbers.count(thread.versions().size() - 1L, "revision"));
        }
        if (thread.challenges() > 0) {
            parts.add(Numbers.count(thread.challenges(), "challenge"));
        }
        return String.join(" · ", parts);
    }
}

package dev.roomyx.debate.reply;

import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns one raw message into a valid one if its meaning is plain, and otherwise says what is wrong with it. */
final class MessageChecker {
    private static final int MAX_BODY_CHARS = 50_000;
    /** On a scale this large, a score between 0 and 1 more likely means a share of the whole than almost nothing. */
    private static final double SCALE_WITHOUT_FRACTIONS = 50;

    private static final String NUMBER = "(\\d{1,15}(?:\\.\\d{1,15})?)";
    private static final Pattern SEQ =
            Pattern.compile("(?i)(?:seq|candidate|message|finding)?[ =]?#?(\\d{1,15})(?:\\.0)?");
    private static final Pattern SCORE =
            Pattern.compile("(?i)" + NUMBER + " ?(?:(%)|(?:/|out of) ?" + NUMBER + "|points)?");
    private static final Pattern NO_TARGET = Pattern.compile("(?i)|null|none|0");

    private static final Map<ReplyKind, Set<String>> KIND_WORDS = Map.of(
            ReplyKind.PITCH, Set.of("proposal", "revision", "idea", "candidate"),
            ReplyKind.CHALLENGE, Set.of("objection", "critique", "concern"),
            ReplyKind.ANSWER, Set.of("reply", "response", "rebuttal"),
            ReplyKind.VOTE, Set.of("score", "rating", "ballot"),
            ReplyKind.WITHDRAW, Set.of("withdrawal", "withdrawn", "retract"),
            ReplyKind.REASON, Set.of("reasons", "pro", "benefit", "why"),
            ReplyKind.RISK, Set.of("risks", "con", "caveat"),
            ReplyKind.NEXT_STEP, Set.of("nextstep", "nextsteps", "step", "action"));
    private static final Map<Vote, Set<String>> VOTE_WORDS = Map.of(
            Vote.YES,
                    Set.of(
                            "yes",
                            "true",
                            "approve",
                            "agree",
                            "accept",
                            "support",
                            "aye",
                            "confirm",
                            "confirmed",
                            "valid"),
            Vote.NO, Set.of("no", "false", "reject", "disagree", "oppose", "against", "nay", "rejected", "invalid"),
            Vote.RESERVATIONS, Set.of("reservations", "reservation", "withreservations", "yeswithreservations"));

    private final ReplyRules rules;

    MessageChecker(ReplyRules rules) {
        this.rules = rules;
    }

    /**
     * Checks a message against the turn's rules.
     *
     * @throws RoomyxException with words that the model can act on
     */
    SeatMessage check(RawMessage raw) {
        SeatMessage aside =
                rules.asides() == null ? null : aside(raw, rules.asides().ownPitches());
        if (aside != null) {
            return aside;
        }
        ReplyKind kind = kind(raw);
        Threshold scale = rules.scale();
        if (rules.review() instanceof ReviewTask.Verify task) {
            return verification(raw, task);
        }
        return new SeatMessage(
                kind,
                body(raw),
                target(raw),
                scale == null ? null : score(raw, scale),
                rules.needsVote() ? vote(raw) : null);
    }

    /** Returns {@code null} if the message is neither a withdrawal nor a question that replies to nothing. */
    private @Nullable SeatMessage aside(RawMessage raw, List<Long> ownPitches) {
        boolean repliesToNothing = NO_TARGET.matcher(targetText(raw)).matches();
        if (isOfKind(raw, ReplyKind.QUESTION) && repliesToNothing) {
            return new SeatMessage(ReplyKind.QUESTION, body(raw), null, null, null);
        }
        if (!isOfKind(raw, ReplyKind.WITHDRAW)) {
            return null;
        }
        Long pitch = repliesToNothing && ownPitches.size() == 1 ? ownPitches.get(0) : namedSeq(raw);
        if (pitch == null || !ownPitches.contains(pitch)) {
            throw new RoomyxException("you can withdraw only a pitch of your own, which is one of " + ownPitches);
        }
        return new SeatMessage(ReplyKind.WITHDRAW, raw.body().isBlank() ? "Withdrawn." : body(raw), pitch, null, null);
    }

    private static boolean isOfKind(RawMessage raw, ReplyKind kind) {
        String word = RawMessage.lettersOf(String.valueOf(raw.kind()));
        return kind.word().equals(word)
                || KIND_WORDS.getOrDefault(kind, Set.of()).contains(word);
    }

    private ReplyKind kind(RawMessage raw) {
        if (raw.kind() == null) {
            boolean asks = rules.kinds().contains(ReplyKind.QUESTION)
                    && raw.body().strip().endsWith("?");
            return asks ? ReplyKind.QUESTION : rules.kinds().get(0);
        }
        for (ReplyKind kind : rules.kinds()) {
            if (isOfKind(raw, kind)) {
                return kind;
            }
        }
        throw new RoomyxException("in this turn, \"kind\" must be "
                + rules.kinds().stream().map(ReplyKind::word).collect(joining(" or ")));
    }

    private String body(RawMessage raw) {
        String body = raw.body();
        if ((body.isBlank() && !rules.isBallot()) || body.length() > MAX_BODY_CHARS) {
            throw new RoomyxException("a \"body\" must be a text of 1 to " + MAX_BODY_CHARS + " characters");
        }
        return body;
    }

    private static String targetText(RawMessage raw) {
        Object value = raw.target() instanceof List<?> list && list.size() == 1 ? list.get(0) : raw.target();
        return value == null ? "" : value.toString().strip();
    }

    private static @Nullable Long namedSeq(RawMessage raw) {
        return seqIn(targetText(raw));
    }

    private static @Nullable Long seqIn(String text) {
        Matcher seq = SEQ.matcher(text);
        return seq.matches() ? Long.valueOf(seq.group(1)) : null;
    }

    private @Nullable Long target(RawMessage raw) {
        Long seq = namedSeq(raw);
        if (seq != null && rules.allowsTarget(seq)) {
            return seq;
        }
        if (rules.isSingle()) {
            // A pitch that replies to anything but its author's own pitch revises nothing, and is a new idea.
            return null;
        }
        if (rules.brief() == null
                && rules.targets().size() == 1
                && NO_TARGET.matcher(targetText(raw)).matches()) {
            return rules.targets().get(0);
        }
        throw new RoomyxException("\"in_reply_to\" must be one of " + rules.targets());
    }

    private static double score(RawMessage raw, Threshold scale) {
        Object value = raw.score() != null ? raw.score() : raw.vote();
        double score = value instanceof Number number ? number.doubleValue() : parseScore(String.valueOf(value), scale);
        if (!Double.isFinite(score) || !scale.isOnScale(score)) {
            throw new RoomyxException("a \"score\" must be from " + scale.scale() + ", as a number");
        }
        if (score > 0 && score < 1 && scale.top() >= SCALE_WITHOUT_FRACTIONS) {
            throw new RoomyxException(
                    "a \"score\" must be from " + scale.scale() + ", and " + score + " looks like a share of 1");
        }
        return score;
    }

    /** Reads {@code 90}, {@code 90%} and {@code 9/10}. Anything else is not a number. */
    private static double parseScore(String text, Threshold scale) {
        Matcher score = SCORE.matcher(text.strip());
        if (!score.matches()) {
            return Double.NaN;
        }
        double points = Double.parseDouble(score.group(1));
        String outOf = score.group(2) != null ? "100" : score.group(3);
        return outOf == null ? points : points * scale.top() / Double.parseDouble(outOf);
    }

    private static Vote vote(RawMessage raw) {
        Vote vote = findVote(raw);
        if (vote == null) {
            throw new RoomyxException("a \"vote\" must be \"yes\", \"no\" or \"reservations\"");
        }
        return vote;
    }

    private static @Nullable Vote findVote(RawMessage raw) {
        String word = RawMessage.lettersOf(String.valueOf(raw.vote()));
        for (Vote vote : Vote.values()) {
            if (VOTE_WORDS.getOrDefault(vote, Set.of()).contains(word)) {
                return vote;
            }
        }
        return null;
    }

    /** A {@code duplicate_of} that names no other finding of the turn is ignored, and the vote stands. */
    private SeatMessage verification(RawMessage raw, ReviewTask.Verify task) {
        Long finding = target(raw);
        Vote vote = findVote(raw);
        if (vote != Vote.YES && vote != Vote.NO) {
            throw new RoomyxException("a \"vote\" must be \"yes\" or \"no\"");
        }
        Long original = seqIn(raw.text("duplicateof", "duplicate").strip());
        ReviewMarks marks = ReviewMarks.NONE;
        if (original != null && !original.equals(finding) && task.shown().contains(original)) {
            marks = ReviewMarks.duplicating(original);
        }
        return new SeatMessage(ReplyKind.VOTE, body(raw), finding, null, vote, marks);
    }
}

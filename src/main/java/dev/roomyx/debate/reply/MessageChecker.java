package dev.roomyx.debate.reply;

import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Vote;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts of one message that every {@link MessageForm} shares. A part is taken if its meaning is plain. Otherwise a {@link
 * RoomyxException} says what is wrong with it, in words that the model can act on.
 */
public final class MessageChecker {
    private static final int MAX_BODY_CHARS = 50_000;

    private static final Pattern SEQ =
            Pattern.compile("(?i)(?:seq|candidate|message|finding)?[ =]?#?(\\d{1,15})(?:\\.0)?");

    private static final Pattern NO_TARGET = Pattern.compile("(?i)|null|none|0");

    private static final Map<ReplyKind, Set<String>> KIND_WORDS = Map.of(
            ReplyKind.PITCH,
            Set.of("proposal", "revision", "idea", "candidate", "draft", "merge"),
            ReplyKind.CORRECTION,
            Set.of("corrections", "fix"),
            ReplyKind.CHALLENGE,
            Set.of("objection", "critique", "concern"),
            ReplyKind.ANSWER,
            Set.of("reply", "response", "rebuttal"),
            ReplyKind.CONCEDE,
            Set.of("concession", "conceded"),
            ReplyKind.VOTE,
            Set.of("score", "rating", "ballot"),
            ReplyKind.WITHDRAW,
            Set.of("withdrawal", "withdrawn", "retract"),
            ReplyKind.REASON,
            Set.of("reasons", "pro", "benefit", "why"),
            ReplyKind.RISK,
            Set.of("risks", "con", "caveat"),
            ReplyKind.NEXT_STEP,
            Set.of("nextstep", "nextsteps", "step", "action"));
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

    private final MessageRules rules;
    private final RawMessage raw;

    MessageChecker(MessageRules rules, RawMessage raw) {
        this.rules = rules;
        this.raw = raw;
    }

    /** Checks the whole message, as an aside or else by the turn's form. */
    SeatMessage check() {
        SeatMessage aside = rules.asides().allowed() ? aside(rules.asides().ownPitches()) : null;
        return aside != null ? aside : rules.form().check(this);
    }

    /** Returns the message as a text in reply to its target, with no score and no vote. */
    SeatMessage asText() {
        return new SeatMessage(kind(), body(), target(), null, null);
    }

    /** Returns the message as the model wrote it. */
    public RawMessage raw() {
        return raw;
    }

    /** Returns {@code null} if the message is neither a withdrawal nor a question that replies to nothing. */
    private @Nullable SeatMessage aside(List<Long> ownPitches) {
        boolean repliesToNothing = NO_TARGET.matcher(targetText()).matches();
        if (isOfKind(ReplyKind.QUESTION) && repliesToNothing) {
            return new SeatMessage(ReplyKind.QUESTION, body(), null, null, null);
        }
        if (!isOfKind(ReplyKind.WITHDRAW)) {
            return null;
        }
        Long pitch = repliesToNothing && ownPitches.size() == 1 ? ownPitches.get(0) : namedSeq();
        if (pitch == null || !ownPitches.contains(pitch)) {
            throw new RoomyxException("you can withdraw only a pitch of your own, which is one of " + ownPitches);
        }
        return new SeatMessage(ReplyKind.WITHDRAW, raw.body().isBlank() ? "Withdrawn." : body(), pitch, null, null);
    }

    private boolean isOfKind(ReplyKind kind) {
        String word = RawMessage.lettersOf(String.valueOf(raw.kind()));
        return kind.word().equals(word)
                || KIND_WORDS.getOrDefault(kind, Set.of()).contains(word);
    }

    /** Returns the kind, which must be one that the turn allows. */
    public ReplyKind kind() {
        if (raw.kind() == null) {
            boolean asks = rules.kinds().contains(ReplyKind.QUESTION)
                    && raw.body().strip().endsWith("?");
            return asks ? ReplyKind.QUESTION : rules.kinds().get(0);
        }
        for (ReplyKind kind : rules.kinds()) {
            if (isOfKind(kind)) {
                return kind;
            }
        }
        throw new RoomyxException("in this turn, \"kind\" must be "
                + rules.kinds().stream().map(ReplyKind::word).collect(joining(" or ")));
    }

    /** Returns the body, which only a ballot may leave blank. */
    public String body() {
        String body = raw.body();
        if ((body.isBlank() && !rules.form().isBallot()) || body.length() > MAX_BODY_CHARS) {
            throw new RoomyxException("a \"body\" must be a text of 1 to " + MAX_BODY_CHARS + " characters");
        }
        return body;
    }

    private String targetText() {
        Object value = raw.target() instanceof List<?> list && list.size() == 1 ? list.get(0) : raw.target();
        return value == null ? "" : value.toString().strip();
    }

    private @Nullable Long namedSeq() {
        return seqIn(targetText());
    }

    private static @Nullable Long seqIn(String text) {
        Matcher seq = SEQ.matcher(text);
        return seq.matches() ? Long.valueOf(seq.group(1)) : null;
    }

    /** Returns the seq that the message replies to, or {@code null} for a pitch that revises none. */
    public @Nullable Long target() {
        Long seq = namedSeq();
        if (seq != null && rules.targets().contains(seq)) {
            return seq;
        }
        if (rules.isSingle()) {
            // A pitch that replies to anything but its author's own pitch revises nothing, and is a new idea.
            return null;
        }
        if (rules.targets().size() == 1 && NO_TARGET.matcher(targetText()).matches()) {
            return rules.targets().get(0);
        }
        throw wrongTarget();
    }

    /** Returns the seq that the message cites, which is a target or any other up to {@code lastSeq}. */
    long citation(long lastSeq) {
        Long seq = namedSeq();
        if (seq != null && (rules.targets().contains(seq) || (seq >= 1 && seq <= lastSeq))) {
            return seq;
        }
        throw wrongTarget();
    }

    private RoomyxException wrongTarget() {
        return new RoomyxException("\"in_reply_to\" must be one of " + rules.targets());
    }

    /** Returns the seq under the first of these keys that has a value, or {@code null} if that is no seq. */
    public @Nullable Long findSeq(String... keys) {
        return seqIn(raw.text(keys).strip());
    }

    /** Returns the vote in any of the words that models use for it, or {@code null} if there is none. */
    public @Nullable Vote findVote() {
        String word = RawMessage.lettersOf(String.valueOf(raw.vote()));
        for (Vote vote : Vote.values()) {
            if (VOTE_WORDS.getOrDefault(vote, Set.of()).contains(word)) {
                return vote;
            }
        }
        return null;
    }
}

package dev.roomyx.debate.reply;

import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Message;
import dev.roomyx.log.Threshold;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a turn whose messages reply to earlier ones. They say how many messages are due and to what, and their {@link
 * MessageForm} says what each holds.
 */
public final class MessageRules implements ReplyRules {
    /** How many messages a turn asks for. */
    public enum Quantity {
        /** One message, which need not reply to anything. */
        ONE,
        /** One such message, or none. */
        AT_MOST_ONE,
        /** Any number, each in reply to a target. */
        ANY,
        /** A handful, each in reply to a target. */
        SEVERAL,
        /** One whole text of the first kind, and a handful of points of the other kinds, each in reply to a target. */
        TEXT_AND_POINTS,
        /** One in reply to each target. */
        ONE_FOR_EACH
    }

    private final List<ReplyKind> kinds;
    private final List<Long> targets;
    private final Quantity quantity;
    private final MessageForm form;
    private final SeatAsides asides;

    /** Creates rules that allow these {@code kinds} of message, in reply to the seqs in {@code targets}. */
    public MessageRules(List<ReplyKind> kinds, List<Long> targets, Quantity quantity, MessageForm form) {
        this(kinds, targets, quantity, form, SeatAsides.NONE);
    }

    private MessageRules(
            List<ReplyKind> kinds, List<Long> targets, Quantity quantity, MessageForm form, SeatAsides asides) {
        this.kinds = kinds;
        this.targets = targets;
        this.quantity = quantity;
        this.form = form;
        this.asides = asides;
    }

    /** One pitch, which may revise one of the seat's own. A seat that has pitched before is invited to pass. */
    public static MessageRules forPitch(List<Message> ownPitches) {
        return new MessageRules(
                List.of(ReplyKind.PITCH),
                ownPitches.stream().map(Message::seq).toList(),
                ownPitches.isEmpty() ? Quantity.ONE : Quantity.AT_MOST_ONE,
                new PitchForm(ownPitches.stream().map(Message::body).toList()));
    }

    /** One draft, which answers the question in full. */
    public static MessageRules forDraft() {
        return new MessageRules(List.of(ReplyKind.PITCH), List.of(), Quantity.ONE, new FullAnswerForm(null, 0));
    }

    /** The merged answer, which starts from the candidate {@code base}, and its points, which cite as those of {@link #forBrief} do. */
    public static MessageRules forMerge(long base, List<Long> shown, long lastSeq) {
        List<ReplyKind> kinds = List.of(
                ReplyKind.PITCH,
                ReplyKind.CORRECTION,
                ReplyKind.REASON,
                ReplyKind.RISK,
                ReplyKind.NEXT_STEP,
                ReplyKind.ALTERNATIVE);
        return new MessageRules(kinds, shown, Quantity.TEXT_AND_POINTS, new FullAnswerForm(base, lastSeq));
    }

    /** A score and a vote on each candidate. */
    public static MessageRules forScoresAndVotes(List<Long> candidates, Threshold bar) {
        return new MessageRules(
                List.of(ReplyKind.VOTE),
                candidates,
                Quantity.ONE_FOR_EACH,
                new ScoreAndVoteForm(new ScoreForm(bar), new VoteForm()));
    }

    /** Any challenges and questions to the candidates. */
    public static MessageRules forChallenges(List<Long> candidates) {
        return new MessageRules(
                List.of(ReplyKind.CHALLENGE, ReplyKind.QUESTION), candidates, Quantity.ANY, MessageChecker::asText);
    }

    /** Like {@link #forChallenges}, and an answer to a candidate makes the case for it. */
    public static MessageRules forOptions(List<Long> candidates) {
        List<ReplyKind> kinds = List.of(ReplyKind.CHALLENGE, ReplyKind.QUESTION, ReplyKind.ANSWER);
        return new MessageRules(kinds, candidates, Quantity.ANY, MessageChecker::asText);
    }

    /**
     * Reasons, risks and next steps about a candidate, each of which cites the message that it rests on.
     *
     * @param lastSeq the highest seq that a point can cite, although only those {@code shown} are offered
     */
    public static MessageRules forBrief(long candidate, List<Long> shown, long lastSeq) {
        List<ReplyKind> kinds = List.of(ReplyKind.REASON, ReplyKind.RISK, ReplyKind.NEXT_STEP);
        return new MessageRules(kinds, shown, Quantity.SEVERAL, new BriefPointForm(candidate, lastSeq));
    }

    /**
     * Like {@link #forBrief}, for a candidate that was challenged, whose text the brief may amend.
     *
     * @param hasConcession whether a fault was conceded in so many words, so that the text must be amended
     */
    public static MessageRules forAmendingBrief(long candidate, List<Long> shown, long lastSeq, boolean hasConcession) {
        MessageForm form = new BriefPointForm(candidate, lastSeq);
        if (hasConcession) {
            return new MessageRules(
                    List.of(ReplyKind.AMEND, ReplyKind.REASON, ReplyKind.RISK, ReplyKind.NEXT_STEP),
                    shown,
                    Quantity.TEXT_AND_POINTS,
                    form);
        }
        return new MessageRules(
                List.of(ReplyKind.REASON, ReplyKind.RISK, ReplyKind.NEXT_STEP, ReplyKind.AMEND),
                shown,
                Quantity.SEVERAL,
                form);
    }

    /** An answer to each of the challenges and questions, which may concede a fault. */
    public static MessageRules forDefence(List<Long> inquiries) {
        return new MessageRules(
                List.of(ReplyKind.ANSWER, ReplyKind.CONCEDE), inquiries, Quantity.ONE_FOR_EACH, MessageChecker::asText);
    }

    /** An answer to each of the owner's messages. */
    public static MessageRules forAnswers(List<Long> inquiries) {
        return new MessageRules(List.of(ReplyKind.ANSWER), inquiries, Quantity.ONE_FOR_EACH, MessageChecker::asText);
    }

    /** A score for each candidate. */
    public static MessageRules forScores(List<Long> candidates, Threshold bar) {
        return new MessageRules(List.of(ReplyKind.VOTE), candidates, Quantity.ONE_FOR_EACH, new ScoreForm(bar));
    }

    /** A vote on each candidate. */
    public static MessageRules forVotes(List<Long> candidates) {
        return new MessageRules(List.of(ReplyKind.VOTE), candidates, Quantity.ONE_FOR_EACH, new VoteForm());
    }

    /**
     * The same rules for a talking phase, in which the seat may also ask the owner and take back these pitches.
     *
     * @param invitesQuestion whether a grammar offers the question
     */
    public MessageRules withAsides(List<Long> ownPitches, boolean invitesQuestion) {
        return new MessageRules(kinds, targets, quantity, form, new SeatAsides(true, ownPitches, invitesQuestion));
    }

    /** The same rules for fewer targets, and with no asides, since the seat has had its chance of those. */
    MessageRules narrowedTo(List<Long> fewerTargets) {
        return new MessageRules(kinds, fewerTargets, quantity, form);
    }

    List<ReplyKind> kinds() {
        return kinds;
    }

    /** The seqs that a message may reply to. */
    public List<Long> targets() {
        return targets;
    }

    Quantity quantity() {
        return quantity;
    }

    MessageForm form() {
        return form;
    }

    SeatAsides asides() {
        return asides;
    }

    /** Whether the turn takes one message at most, which need not reply to anything. */
    boolean isSingle() {
        return quantity == Quantity.ONE || quantity == Quantity.AT_MOST_ONE;
    }

    @Override
    public boolean isOpenEnded() {
        return quantity == Quantity.ANY || quantity == Quantity.SEVERAL;
    }

    @Override
    public JsonObject schema(SchemaDialect dialect) {
        return new ReplySchema(this, dialect).build();
    }

    @Override
    public int grammarBodyLimit() {
        return switch (quantity) {
            case ONE, AT_MOST_ONE, TEXT_AND_POINTS -> SchemaParts.GRAMMAR_PITCH_CHARS;
            case SEVERAL -> SchemaParts.GRAMMAR_POINT_CHARS;
            case ANY, ONE_FOR_EACH -> SchemaParts.GRAMMAR_BODY_CHARS;
        };
    }

    @Override
    public CheckedReply check(String text, boolean strict) {
        return new MessageReader(this, strict).read(text);
    }

    @Override
    public TurnReplies gatherReplies(TurnPrompt prompt, Supplier<SchemaDialect> dialect) {
        return new MessageReplies(prompt, this);
    }

    @Override
    public List<Long> missed(List<SeatMessage> messages, boolean failed) {
        return missingFrom(messages);
    }

    /** The targets that need a message and have none among {@code messages}. A seat that withdraws owes no answers. */
    List<Long> missingFrom(List<SeatMessage> messages) {
        boolean withdraws = messages.stream().anyMatch(message -> message.kind() == ReplyKind.WITHDRAW);
        if (quantity != Quantity.ONE_FOR_EACH || withdraws) {
            return List.of();
        }
        Set<@Nullable Long> covered = new HashSet<>();
        messages.forEach(message -> covered.add(message.inReplyTo()));
        return targets.stream().filter(target -> !covered.contains(target)).toList();
    }
}

package dev.roomyx.debate.reply;

import dev.roomyx.log.Message;
import dev.roomyx.log.Threshold;
import dev.roomyx.review.material.Material;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a seat may reply in one turn. {@link ReplySchema} tells the model these rules, and {@link ReplyReader} enforces
 * them, since no model is trusted to keep to a schema.
 *
 * @param kinds the kinds of message that are allowed
 * @param targets the seqs that a message may reply to
 * @param scale the bar on whose scale each message must carry a score, or {@code null} if no score is wanted
 * @param needsVote whether each message must carry a vote
 * @param knownBodies texts that the seat has sent before. A message that only repeats one counts as a pass.
 * @param asides {@code null} unless this is a talking phase
 * @param brief {@code null} unless this is the brief
 * @param review what a turn of a review asks for besides
 */
public record ReplyRules(
        List<ReplyKind> kinds,
        List<Long> targets,
        Quantity quantity,
        @Nullable Threshold scale,
        boolean needsVote,
        List<String> knownBodies,
        @Nullable Asides asides,
        @Nullable Brief brief,
        @Nullable ReviewTask review) {

    /**
     * What a seat may send beside the messages that it is asked for: a question to the owner, and a withdrawal.
     *
     * @param ownPitches the seqs of the pitches that it can take back
     * @param invitesQuestion whether the prompt and a grammar offer the question. One that comes uninvited is kept.
     */
    public record Asides(List<Long> ownPitches, boolean invitesQuestion) {}

    /**
     * What the points of a brief are about.
     *
     * @param lastSeq the highest seq that a point can cite, although only the targets are offered
     */
    public record Brief(long candidate, long lastSeq) {}

    private ReplyRules(
            List<ReplyKind> kinds,
            List<Long> targets,
            Quantity quantity,
            @Nullable Threshold scale,
            boolean needsVote,
            List<String> knownBodies) {
        this(kinds, targets, quantity, scale, needsVote, knownBodies, null, null, null);
    }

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
        /** One in reply to each target. */
        ONE_FOR_EACH
    }

    /** One pitch, which may revise one of the seat's own. A seat that has pitched before is invited to pass. */
    public static ReplyRules forPitch(List<Message> ownPitches) {
        return new ReplyRules(
                List.of(ReplyKind.PITCH),
                ownPitches.stream().map(Message::seq).toList(),
                ownPitches.isEmpty() ? Quantity.ONE : Quantity.AT_MOST_ONE,
                null,
                false,
                ownPitches.stream().map(Message::body).toList());
    }

    /** Any challenges and questions to the candidates. */
    public static ReplyRules forChallenges(List<Long> candidates) {
        return new ReplyRules(
                List.of(ReplyKind.CHALLENGE, ReplyKind.QUESTION), candidates, Quantity.ANY, null, false, List.of());
    }

    /** Like {@link #forChallenges}, and an answer to a candidate makes the case for it. */
    public static ReplyRules forOptions(List<Long> candidates) {
        List<ReplyKind> kinds = List.of(ReplyKind.CHALLENGE, ReplyKind.QUESTION, ReplyKind.ANSWER);
        return new ReplyRules(kinds, candidates, Quantity.ANY, null, false, List.of());
    }

    /** Reasons, risks and next steps, each of which cites the message that it rests on. */
    public static ReplyRules forBrief(Brief brief, List<Long> shown) {
        List<ReplyKind> kinds = List.of(ReplyKind.REASON, ReplyKind.RISK, ReplyKind.NEXT_STEP);
        return new ReplyRules(kinds, shown, Quantity.SEVERAL, null, false, List.of(), null, brief, null);
    }

    /** An answer to each of the challenges and questions. */
    public static ReplyRules forAnswers(List<Long> inquiries) {
        return new ReplyRules(List.of(ReplyKind.ANSWER), inquiries, Quantity.ONE_FOR_EACH, null, false, List.of());
    }

    /** A score for each candidate. */
    public static ReplyRules forScores(List<Long> candidates, Threshold bar) {
        return new ReplyRules(List.of(ReplyKind.VOTE), candidates, Quantity.ONE_FOR_EACH, bar, false, List.of());
    }

    /** A vote on each candidate. */
    public static ReplyRules forVotes(List<Long> candidates) {
        return new ReplyRules(List.of(ReplyKind.VOTE), candidates, Quantity.ONE_FOR_EACH, null, true, List.of());
    }

    /** Any number of findings in the given files. */
    public static ReplyRules forFindings(Material material, List<String> paths) {
        return new ReplyRules(
                List.of(ReplyKind.FINDING),
                List.of(),
                Quantity.ANY,
                null,
                false,
                List.of(),
                null,
                null,
                new ReviewTask.Find(material, paths));
    }

    /** A yes or a no on each finding, which may name any of those {@code shown} as the one that it duplicates. */
    public static ReplyRules forVerification(List<Long> findings, List<Long> shown) {
        return new ReplyRules(
                List.of(ReplyKind.VOTE),
                findings,
                Quantity.ONE_FOR_EACH,
                null,
                true,
                List.of(),
                null,
                null,
                new ReviewTask.Verify(shown));
    }

    /** The same rules for a talking phase, in which the seat may also ask the owner and take back these pitches. */
    public ReplyRules withAsides(Asides allowed) {
        return new ReplyRules(kinds, targets, quantity, scale, needsVote, knownBodies, allowed, brief, review);
    }

    /** The same rules for fewer targets, and with no asides, since the seat has had its chance of those. */
    public ReplyRules narrowedTo(List<Long> fewerTargets) {
        return new ReplyRules(kinds, fewerTargets, quantity, scale, needsVote, knownBodies, null, null, review);
    }

    /** Whether a message of the kinds that are asked for may reply to this seq. */
    boolean allowsTarget(long seq) {
        return targets.contains(seq) || (brief != null && seq >= 1 && seq <= brief.lastSeq());
    }

    /** Whether the turn takes one message at most, which need not reply to anything. */
    boolean isSingle() {
        return quantity == Quantity.ONE || quantity == Quantity.AT_MOST_ONE;
    }

    /** Whether the turn takes any number of messages, so that nothing shows whether a reply has them all. */
    public boolean isOpenEnded() {
        return quantity == Quantity.ANY || quantity == Quantity.SEVERAL;
    }

    /** Whether each message is a score or a vote, whose body is only the reason for it. */
    boolean isBallot() {
        return scale != null || needsVote;
    }

    /**
     * Whether an empty reply ends the turn. A score cannot be withheld, since that would favour the seat's own
     * pitch, and neither can a vote on a finding.
     */
    boolean allowsPass() {
        return scale == null && !(review instanceof ReviewTask.Verify);
    }

    /** The targets that need a message and have none among {@code messages}. A seat that withdraws owes no answers. */
    public List<Long> missingFrom(List<SeatMessage> messages) {
        boolean withdraws = messages.stream().anyMatch(message -> message.kind() == ReplyKind.WITHDRAW);
        if (quantity != Quantity.ONE_FOR_EACH || withdraws) {
            return List.of();
        }
        Set<@Nullable Long> covered = new HashSet<>();
        messages.forEach(message -> covered.add(message.inReplyTo()));
        return targets.stream().filter(target -> !covered.contains(target)).toList();
    }
}

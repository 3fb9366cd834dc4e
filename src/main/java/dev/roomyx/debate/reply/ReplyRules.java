package dev.roomyx.debate.reply;

import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.log.Threshold;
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
 */
public record ReplyRules(
        List<Kind> kinds,
        List<Long> targets,
        Quantity quantity,
        @Nullable Threshold scale,
        boolean needsVote,
        List<String> knownBodies) {

    /** How many messages a turn asks for. */
    public enum Quantity {
        /** One message, which need not reply to anything. */
        ONE,
        /** One such message, or none. */
        AT_MOST_ONE,
        /** Any number, each in reply to a target. */
        ANY,
        /** One in reply to each target. */
        ONE_FOR_EACH
    }

    /** One pitch, which may revise one of the seat's own. A seat that has pitched before is invited to pass. */
    public static ReplyRules forPitch(List<Message> ownPitches) {
        return new ReplyRules(
                List.of(Kind.PITCH),
                ownPitches.stream().map(Message::seq).toList(),
                ownPitches.isEmpty() ? Quantity.ONE : Quantity.AT_MOST_ONE,
                null,
                false,
                ownPitches.stream().map(Message::body).toList());
    }

    /** Any challenges and questions to the candidates. */
    public static ReplyRules forChallenges(List<Long> candidates) {
        return new ReplyRules(List.of(Kind.CHALLENGE, Kind.QUESTION), candidates, Quantity.ANY, null, false, List.of());
    }

    /** An answer to each of the challenges and questions. */
    public static ReplyRules forAnswers(List<Long> inquiries) {
        return new ReplyRules(List.of(Kind.ANSWER), inquiries, Quantity.ONE_FOR_EACH, null, false, List.of());
    }

    /** A score for each candidate. */
    public static ReplyRules forScores(List<Long> candidates, Threshold bar) {
        return new ReplyRules(List.of(Kind.VOTE), candidates, Quantity.ONE_FOR_EACH, bar, false, List.of());
    }

    /** A vote on each candidate. */
    public static ReplyRules forVotes(List<Long> candidates) {
        return new ReplyRules(List.of(Kind.VOTE), candidates, Quantity.ONE_FOR_EACH, null, true, List.of());
    }

    /** Whether the turn takes one message at most, which need not reply to anything. */
    boolean isSingle() {
        return quantity == Quantity.ONE || quantity == Quantity.AT_MOST_ONE;
    }

    /** Whether each message is a score or a vote, whose body is only the reason for it. */
    boolean isBallot() {
        return scale != null || needsVote;
    }

    /** Whether an empty reply ends the turn. Only a score cannot be withheld, since that would favour the seat's own pitch. */
    boolean allowsPass() {
        return scale == null;
    }

    /** The targets that need a message and have none among {@code messages}. */
    public List<Long> missingFrom(List<SeatMessage> messages) {
        if (quantity != Quantity.ONE_FOR_EACH) {
            return List.of();
        }
        Set<@Nullable Long> covered = new HashSet<>();
        messages.forEach(message -> covered.add(message.inReplyTo()));
        return targets.stream().filter(target -> !covered.contains(target)).toList();
    }

    /** The same rules for fewer targets. */
    public ReplyRules narrowedTo(List<Long> fewerTargets) {
        return new ReplyRules(kinds, fewerTargets, quantity, scale, needsVote, knownBodies);
    }
}

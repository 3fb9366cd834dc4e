package dev.roomyx.review.format;

import dev.roomyx.debate.reply.MessageChecker;
import dev.roomyx.debate.reply.MessageForm;
import dev.roomyx.debate.reply.MessageRules;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.SchemaDialect;
import dev.roomyx.debate.reply.SchemaParts;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Vote;
import java.util.List;

/**
 * The form of a seat's yes or no on a finding.
 *
 * @param shown the seqs of the findings that a vote may name as {@code duplicate_of}
 */
public record VerificationForm(List<Long> shown) implements MessageForm {
    /** Returns the rules of a turn that asks for a vote on each of these findings. */
    public static MessageRules rules(List<Long> findings, List<Long> shown) {
        return new MessageRules(
                List.of(ReplyKind.VOTE), findings, MessageRules.Quantity.ONE_FOR_EACH, new VerificationForm(shown));
    }

    /** Checks a vote. A {@code duplicate_of} that names no other finding of the turn is ignored, and the vote stands. */
    @Override
    public SeatMessage check(MessageChecker message) {
        ReplyKind kind = message.kind();
        Long finding = message.target();
        Vote vote = message.findVote();
        if (vote != Vote.YES && vote != Vote.NO) {
            throw new RoomyxException("a \"vote\" must be \"yes\" or \"no\"");
        }
        Long original = message.findSeq("duplicateof", "duplicate");
        ReviewMarks marks = ReviewMarks.NONE;
        if (original != null && !original.equals(finding) && shown.contains(original)) {
            marks = ReviewMarks.duplicating(original);
        }
        return new SeatMessage(kind, message.body(), finding, null, vote, Marks.reviewing(marks));
    }

    @Override
    public JsonObject fields(SchemaDialect dialect) {
        return new JsonObject()
                .put("vote", SchemaParts.oneOfWords(List.of(Vote.YES, Vote.NO)))
                .put(
                        "duplicate_of",
                        SchemaParts.anyOf(SchemaParts.type("null"), List.of(SchemaParts.oneOfSeqs(shown))));
    }

    @Override
    public boolean isBallot() {
        return true;
    }

    @Override
    public boolean allowsPass() {
        return false;
    }
}

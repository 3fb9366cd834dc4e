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
import dev.roomyx.log.FindingStance;
import dev.roomyx.log.JudgementMark;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Severity;
import dev.roomyx.log.Vote;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The form of a seat's vote on a finding.
 *
 * @param shown the seqs of the findings that a vote may name as {@code duplicate_of}
 * @param isOfAChange false for files that are reviewed as they stand, in which every real fault counts
 */
public record VerificationForm(List<Long> shown, boolean isOfAChange) implements MessageForm {
    private static final Pattern BEFORE = Pattern.compile("(?i)before|pre.?existing");
    private static final Pattern UNSURE = Pattern.compile("(?i)unsure|uncertain|unknown|can.{0,4}t.tell");

    /** Returns the rules of a turn that asks for a vote on each of these findings. */
    public static MessageRules rules(List<Long> findings, List<Long> shown, boolean isOfAChange) {
        return new MessageRules(
                List.of(ReplyKind.VOTE),
                findings,
                MessageRules.Quantity.ONE_FOR_EACH,
                new VerificationForm(shown, isOfAChange));
    }

    /** Checks a vote. A {@code duplicate_of} that names no other finding of the turn is ignored, and the vote stands. */
    @Override
    public SeatMessage check(MessageChecker message) {
        ReplyKind kind = message.kind();
        Long finding = message.target();
        FindingStance stance = stanceOf(message);
        Long original = message.findSeq("duplicateof", "duplicate");
        boolean namesAnother = original != null && !original.equals(finding) && shown.contains(original);
        JudgementMark judgement = new JudgementMark(
                stance, FindingChecker.findSeverity(message.raw().text("severity")));
        return new SeatMessage(
                kind,
                message.body(),
                finding,
                null,
                stance.vote(),
                Marks.reviewing(ReviewMarks.voting(judgement, namesAnother ? original : null)));
    }

    private FindingStance stanceOf(MessageChecker message) {
        Vote vote = message.findVote();
        if (vote == Vote.YES || vote == Vote.NO) {
            return vote == Vote.YES ? FindingStance.YES : FindingStance.NO;
        }
        String word = message.raw().text("vote");
        if (BEFORE.matcher(word).find()) {
            return isOfAChange ? FindingStance.BEFORE : FindingStance.YES;
        }
        if (UNSURE.matcher(word).find()) {
            return FindingStance.UNSURE;
        }
        throw new RoomyxException("a \"vote\" must be \"yes\", \"no\", \"before\" or \"unsure\"");
    }

    @Override
    public JsonObject fields(SchemaDialect dialect) {
        JsonObject duplicate = SchemaParts.anyOf(SchemaParts.type("null"), List.of(SchemaParts.oneOfSeqs(shown)));
        if (dialect == SchemaDialect.GRAMMAR) {
            return new JsonObject()
                    .put("vote", SchemaParts.oneOfWords(List.of(Vote.YES, Vote.NO)))
                    .put("duplicate_of", duplicate);
        }
        return new JsonObject()
                .put("vote", SchemaParts.oneOfWords(List.of(FindingStance.values())))
                .put("duplicate_of", duplicate)
                .put("severity", SchemaParts.nullable(SchemaParts.oneOfWords(List.of(Severity.values()))));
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

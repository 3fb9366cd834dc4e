package dev.roomyx.debate.reply;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Marks;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The form of a draft, or of a merge and its points.
 *
 * @param base the candidate that a merge starts from, or {@code null} for a draft
 * @param lastSeq the highest seq that a point can cite
 */
record FullAnswerForm(@Nullable Long base, long lastSeq) implements MessageForm {
    /** Anything longer is a summary, and no answer that could be compared. */
    private static final int MAX_FINAL_CHARS = 120;

    private static final Pattern NO_FINAL = Pattern.compile("(?i)|null|n/?a");

    @Override
    public SeatMessage check(MessageChecker message) {
        if (base != null && message.kind() != ReplyKind.PITCH) {
            return new BriefPointForm(base, lastSeq).check(message);
        }
        String words = message.raw().text("final", "finalanswer").strip();
        String finalAnswer = NO_FINAL.matcher(words).matches() || words.length() > MAX_FINAL_CHARS ? null : words;
        // A merge replies to nothing, since it would otherwise supersede its author's draft before the vote.
        return new SeatMessage(message.kind(), message.body(), null, null, null, Marks.fullAnswer(base, finalAnswer));
    }

    @Override
    public JsonObject fields(SchemaDialect dialect) {
        JsonObject words =
                SchemaParts.type("string").put("maxLength", dialect == SchemaDialect.GRAMMAR ? MAX_FINAL_CHARS : null);
        return MessageForm.super
                .fields(dialect)
                .put("final", SchemaParts.anyOf(words, List.of(SchemaParts.type("null"))));
    }

    @Override
    public boolean allowsPass() {
        return false;
    }
}

package dev.roomyx.review.result;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Vote;
import org.jspecify.annotations.Nullable;

/** One seat's judgement of a finding, which is the message {@code seq}. */
public record FindingVote(
        long seq,
        String from,
        boolean confirms,
        String reason,
        @Nullable Long duplicateOf) implements ToJson {

    /** {@code yes} or {@code no}. */
    public String word() {
        return (confirms ? Vote.YES : Vote.NO).word();
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("seq", seq)
                .put("from", from)
                .put("vote", word())
                .put("reason", reason);
    }
}

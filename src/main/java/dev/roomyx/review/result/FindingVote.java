package dev.roomyx.review.result;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.FindingStance;
import dev.roomyx.log.JudgementMark;
import dev.roomyx.log.Severity;
import org.jspecify.annotations.Nullable;

/** One seat's judgement of a finding, which is the message {@code seq}. */
public record FindingVote(
        long seq,
        String from,
        JudgementMark judgement,
        String reason,
        @Nullable Long duplicateOf) implements ToJson {
    public boolean confirms() {
        return is(FindingStance.YES);
    }

    boolean is(FindingStance stance) {
        return judgement.stance() == stance;
    }

    /** Returns the vote as it follows "says", such as "no" or "it was there before". */
    String phrase() {
        return switch (judgement.stance()) {
            case YES, NO -> judgement.stance().word();
            case BEFORE -> "it was there before";
            case UNSURE -> "it cannot tell";
        };
    }

    @Override
    public JsonObject toJson() {
        Severity proposed = judgement.severity();
        return new JsonObject()
                .put("seq", seq)
                .put("from", from)
                .put("vote", judgement.stance().word())
                .put("reason", reason)
                .put("severity", proposed == null ? null : proposed.word());
    }
}

package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;
import org.jspecify.annotations.Nullable;

/**
 * The {@code judgement} key of a vote on a finding.
 *
 * <p>It is stored as {@code {stance, severity}}. The stance {@code before} goes with the vote {@code no}, and
 * {@code unsure} with {@code reservations}.
 *
 * @param severity the one that the voter proposes, or {@code null} if the finding's own is right
 */
public record JudgementMark(FindingStance stance, @Nullable Severity severity) implements ToJson {
    static JudgementMark fromJson(JsonObject json) {
        return new JudgementMark(
                requireNonNullElse(Keyword.find(FindingStance.values(), json.string("stance")), FindingStance.UNSURE),
                Keyword.find(Severity.values(), json.text("severity")));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("stance", stance.word()).put("severity", severity == null ? null : severity.word());
    }
}

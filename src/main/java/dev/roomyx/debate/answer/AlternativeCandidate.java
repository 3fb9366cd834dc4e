package dev.roomyx.debate.answer;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.verdict.Candidate;
import org.jspecify.annotations.Nullable;

/**
 * A candidate that is not the answer.
 *
 * @param objection its veto, its withdrawal or the reason for its lowest score, if there is any
 */
public record AlternativeCandidate(
        Candidate candidate, String title, @Nullable AnswerPoint objection) implements ToJson {
    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("seq", candidate.seq())
                .put("title", title)
                .put("status", candidate.status().word())
                .putNullable("score", candidate.score())
                .put("objection", objection);
    }
}

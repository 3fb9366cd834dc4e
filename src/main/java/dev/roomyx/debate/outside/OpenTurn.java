package dev.roomyx.debate.outside;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;

/**
 * A turn that waits for someone outside the run.
 *
 * @param id names this turn in the reply. It is new each time that a turn is asked.
 * @param candidates the seqs that the seat is asked about
 * @param prompt all that the seat needs to know, with its standing instructions
 * @param schema the JSON schema of the reply
 * @param due when the seat counts as absent, in ISO 8601
 */
public record OpenTurn(
        String id,
        String seat,
        String phase,
        long round,
        List<Long> candidates,
        String prompt,
        JsonObject schema,
        String due)
        implements ToJson {

    static OpenTurn fromJson(JsonObject json) {
        return new OpenTurn(
                json.string("turn"),
                json.string("seat"),
                json.string("phase"),
                json.integer("round", 1),
                json.items("candidates", Number.class).stream()
                        .map(Number::longValue)
                        .toList(),
                json.string("prompt"),
                json.object("schema"),
                json.string("due"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("turn", id)
                .put("seat", seat)
                .put("phase", phase)
                .put("round", round)
                .put("candidates", candidates)
                .put("due", due)
                .put("prompt", prompt)
                .put("schema", schema);
    }
}

package dev.roomyx.debate.answer;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * How far the seats agree with an answer.
 *
 * @param of the number of seats in the room
 * @param isUnprompted whether these seats gave the answer in their own drafts, as opposed to backing it in a vote
 */
public record Agreement(long seats, long of, boolean isUnprompted) implements ToJson {
    @Override
    public JsonObject toJson() {
        return new JsonObject().put("seats", seats).put("of", of);
    }
}

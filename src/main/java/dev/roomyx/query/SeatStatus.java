package dev.roomyx.query;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;

/**
 * What a participant's agent is doing, while a run has the room.
 *
 * @param id the participant's id
 * @param state what the agent is doing
 * @param agent which agent it is, such as {@code openai:qwen3}
 */
public record SeatStatus(String id, State state, String agent) implements ToJson {
    /** What an agent is doing. */
    public enum State implements Keyword {
        /** It is working on a turn. */
        THINKING,
        /** It is waiting for its next turn. */
        IDLE,
        /** It failed a turn, and has not completed one since. */
        ABSENT
    }

    static SeatStatus fromJson(JsonObject json) {
        return new SeatStatus(
                json.string("id"), Keyword.parse(State.values(), json.string("state"), "state"), json.string("agent"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("id", id).put("state", state.word()).put("agent", agent);
    }
}

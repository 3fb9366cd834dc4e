package dev.roomyx.query;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;

/** What a participant's agent is doing, while a run has the room. */
public record SeatStatus(String id, State state, String agent) implements ToJson {
    /** A seat is absent from a turn that it failed until one that it completes. */
    public enum State implements Keyword {
        THINKING,
        IDLE,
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

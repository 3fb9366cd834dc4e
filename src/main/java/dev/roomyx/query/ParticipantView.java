package dev.roomyx.query;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Person;

/**
 * The answer to a question about one participant: what they have not seen, what they have said, or that they are
 * unknown.
 */
public sealed interface ParticipantView extends ToJson {

    /** There is no such participant. {@code explanation} names the roster. */
    record Unknown(String explanation) implements ParticipantView {
        @Override
        public JsonObject toJson() {
            return new JsonObject().put("found", false);
        }
    }

    /** What the others have said since {@code sinceSeq}. {@code cursorFrom} tells how that seq was chosen. */
    record Delta(Person agent, MessagePage page, long sinceSeq, String cursorFrom) implements ParticipantView {
        @Override
        public JsonObject toJson() {
            return found(agent, page)
                    .put("since_seq", sinceSeq)
                    .put("cursor_from", cursorFrom)
                    .putAll(page);
        }
    }

    /** What the participant has said. {@code lastSeq} is the highest seq among all their messages, or 0. */
    record Detail(Person agent, MessagePage page, long lastSeq) implements ParticipantView {
        @Override
        public JsonObject toJson() {
            return found(agent, page).put("lastSeenSeq", lastSeq).putAll(page);
        }
    }

    private static JsonObject found(Person agent, MessagePage page) {
        return new JsonObject().put("found", true).put("agent", agent).put("messages", page.messages());
    }
}

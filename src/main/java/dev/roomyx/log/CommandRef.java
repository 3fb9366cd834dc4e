package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;

/**
 * Names the owner command that a message records, so that no command is recorded twice.
 *
 * @param id the id that the command got when it was posted
 * @param kind what the command ordered
 */
public record CommandRef(String id, CommandKind kind) implements ToJson {

    static CommandRef fromJson(JsonObject json) {
        CommandKind kind = Keyword.find(CommandKind.values(), json.string("kind"));
        if (kind == null) {
            throw new InvalidJsonException("\"kind\" is no kind of command");
        }
        return new CommandRef(json.nonEmptyString("id"), kind);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("id", id).put("kind", kind.word());
    }
}

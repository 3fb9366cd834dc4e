package dev.roomyx.debate.outside;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Sha256;

/**
 * The text that someone outside hands in, before the run has checked it.
 *
 * @param turn the {@link OpenTurn#id} of the turn that it answers
 */
public record OutsideReply(String turn, String text) implements ToJson {

    static OutsideReply fromJson(JsonObject json) {
        return new OutsideReply(json.string("turn"), json.string("text"));
    }

    /** The same for a reply that is sent again, and safe in a file's name. */
    String digest() {
        return Sha256.hex((turn + "\n" + text.strip()).getBytes(UTF_8));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("turn", turn).put("text", text);
    }
}

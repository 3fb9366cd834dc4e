package dev.roomyx.run.context;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.secret.SecretScanner;

/**
 * A text that every seat gets. Its keys are masked when it is made, so that they reach neither a model nor a file.
 *
 * @param name the file's path as the user would write it, or {@code stdin}
 */
public record ContextText(String name, String text) implements ToJson {

    /** The name of a text that came from no file. */
    public static final String PIPED = "stdin";

    public ContextText {
        text = SecretScanner.mask(text);
    }

    /** Reads what {@link #toJson} wrote. */
    public static ContextText fromJson(JsonObject json) {
        return new ContextText(json.string("name"), json.string("text"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("name", name).put("text", text);
    }
}

package dev.roomyx.run.context;

import dev.roomyx.agent.Image;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.secret.SecretScanner;
import org.jspecify.annotations.Nullable;

/**
 * A text that every seat gets. Its keys are masked when it is made, so that they reach neither a model nor a file.
 *
 * @param name the file's path as the user would write it, or {@code stdin}
 * @param image the picture that the file is, or {@code null} for a file of text
 */
public record ContextText(
        String name, String text, @Nullable Image image) implements ToJson {

    /** The name of a text that came from no file. */
    public static final String PIPED = "stdin";

    public ContextText {
        text = SecretScanner.mask(text);
    }

    /** Creates a context that is only text. */
    public ContextText(String name, String text) {
        this(name, text, null);
    }

    /** Reads what {@link #toJson} wrote. */
    public static ContextText fromJson(JsonObject json) {
        Image image = json.has("media_type") ? new Image(json.string("media_type"), json.string("data")) : null;
        return new ContextText(json.string("name"), json.string("text"), image);
    }

    @Override
    public JsonObject toJson() {
        JsonObject json = new JsonObject().put("name", name).put("text", text);
        return image == null ? json : json.put("media_type", image.mediaType()).put("data", image.base64());
    }
}

package dev.roomyx.channel.feishu;

import dev.roomyx.json.JsonObject;
import java.util.List;

/**
 * Builds the JSON of cards, and of the answers to clicks on them. All text is plain, so that what a stranger or a model
 * wrote adds no link, mention or formatting.
 */
final class Cards {
    private Cards() {}

    /** A card that can be updated later, and that cannot be forwarded. */
    static JsonObject card(String title, List<JsonObject> elements) {
        return new JsonObject()
                .put("config", new JsonObject().put("update_multi", true).put("enable_forward", false))
                .put("header", new JsonObject().put("title", plain(title)))
                .put("elements", elements);
    }

    static JsonObject text(String text) {
        return new JsonObject().put("tag", "div").put("text", plain(text));
    }

    static JsonObject divider() {
        return new JsonObject().put("tag", "hr");
    }

    static JsonObject buttons(List<JsonObject> buttons) {
        return new JsonObject().put("tag", "action").put("actions", buttons);
    }

    /** A button in one of Feishu's styles, such as {@code primary}. A click on it sends {@code value} back. */
    static JsonObject button(String label, String style, JsonObject value) {
        return new JsonObject()
                .put("tag", "button")
                .put("type", style)
                .put("text", plain(label))
                .put("value", value);
    }

    /** An answer to a click that shows a brief note, of a type such as {@code info} or {@code error}. */
    static JsonObject toast(String type, String text) {
        return new JsonObject().put("toast", new JsonObject().put("type", type).put("content", text));
    }

    /** An answer to a click that shows a brief note, and replaces the card. */
    static JsonObject success(String text, JsonObject card) {
        return toast("success", text)
                .put("card", new JsonObject().put("type", "raw").put("data", card));
    }

    private static JsonObject plain(String text) {
        return new JsonObject().put("tag", "plain_text").put("content", text);
    }
}

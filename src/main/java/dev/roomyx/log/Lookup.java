package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * A seat's request to see something of the repository. The log keeps the request, and not what was shown.
 *
 * @param path a file or a folder, which narrows a search. It may be empty.
 * @param lines a line or a range such as {@code 40-90}, or an empty text for the start of the file
 * @param search the text to look for, or an empty one to read the path
 */
public record Lookup(String path, String lines, String search) implements ToJson {
    static Lookup fromJson(JsonObject json) {
        return new Lookup(json.text("path"), json.text("lines"), json.text("search"));
    }

    /** Returns it in words, such as {@code src/Pay.java:40-90} or {@code "refund(" in src}. */
    public String describe() {
        if (search.isEmpty()) {
            return lines.isEmpty() ? path : path + ":" + lines;
        }
        return "\"" + search + "\"" + (path.isEmpty() ? "" : " in " + path);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("path", path.isEmpty() ? null : path)
                .put("lines", lines.isEmpty() ? null : lines)
                .put("search", search.isEmpty() ? null : search);
    }
}

package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * A file that was not reviewed, or not all of it, and why.
 *
 * @param isUnread whether it may hold changed source, so that the review is incomplete without it
 */
public record OmittedFile(String path, String reason, boolean isUnread) implements ToJson {

    /** Returns the omission of a file that a review can do without, such as an image. */
    public static OmittedFile harmless(String path, String reason) {
        return new OmittedFile(path, reason, false);
    }

    /** Returns the omission of a file that should have been read. */
    public static OmittedFile unread(String path, String reason) {
        return new OmittedFile(path, reason, true);
    }

    static OmittedFile fromJson(JsonObject json) {
        return new OmittedFile(json.string("path"), json.string("reason"), json.isTrue("unread"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("path", path).put("reason", reason).put("unread", isUnread ? true : null);
    }
}

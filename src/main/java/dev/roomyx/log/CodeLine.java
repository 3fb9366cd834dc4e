package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/**
 * One line of a reviewed file.
 *
 * @param number its number after the change. A removed line has that of the line that now stands in its place.
 * @param sign {@code +} if the change adds it, {@code -} if the change removes it, and otherwise a space
 */
public record CodeLine(int number, char sign, String text) implements ToJson {

    public static final char ADDED = '+';
    public static final char REMOVED = '-';
    public static final char UNCHANGED = ' ';

    static CodeLine fromJson(JsonObject json) {
        return new CodeLine(
                (int) json.integer("line", 1), json.nonEmptyString("sign").charAt(0), json.string("text"));
    }

    /** Returns a copy with another text. */
    public CodeLine withText(String other) {
        return new CodeLine(number, sign, other);
    }

    /** The line as reviewers see it, such as {@code 42 + return total;}. */
    public String numbered() {
        return number + " " + sign + " " + text;
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("line", number)
                .put("sign", String.valueOf(sign))
                .put("text", text);
    }
}

package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.SafeText;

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

    private static final int MAX_CHARS_KEPT = 1_000;

    static CodeLine fromJson(JsonObject json) {
        return new CodeLine(
                (int) json.integer("line", 1), json.nonEmptyString("sign").charAt(0), json.string("text"));
    }

    public boolean isRemoved() {
        return sign == REMOVED;
    }

    /** Returns the line as a finding keeps it, which is cut if it is very long. */
    public CodeLine shortened() {
        return text.length() <= MAX_CHARS_KEPT ? this : withText(SafeText.excerpt(text, MAX_CHARS_KEPT));
    }

    /** Returns code in the form in which it is compared, so that a formatter's spaces and line breaks do not count. */
    public static String withoutWhitespace(String code) {
        return code.replaceAll("\\s+", "");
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

package dev.roomyx.client.terminal;

import java.util.List;

/**
 * One input from the user.
 *
 * @param name a typed character, or a name such as {@code Enter}, {@code PgUp}, {@code Ctrl-U} or {@code Paste}
 * @param text what it adds to a text field; empty for a key that adds nothing
 */
public record Key(String name, String text) {
    /** A key that adds no text, such as {@code Enter}. */
    public static Key named(String name) {
        return new Key(name, "");
    }

    public static Key typed(String character) {
        return new Key(character, character);
    }

    public static Key pasted(String text) {
        return new Key("Paste", text);
    }

    /** Whether this key has any of these names. */
    public boolean is(String... names) {
        return List.of(names).contains(name);
    }
}

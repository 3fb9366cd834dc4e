package dev.roomyx.client.terminal;

import static java.util.stream.Collectors.joining;

import com.googlecode.lanterna.input.CharacterPattern;
import com.googlecode.lanterna.input.InputProvider;
import com.googlecode.lanterna.input.KeyDecodingProfile;
import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns Lanterna's keystrokes into {@link Key}s, and adds what it lacks: paste, emoji and the mouse wheel. */
final class Keyboard {
    // Lanterna's key types cannot be extended, so function keys that keyboards lack stand for the added inputs.
    private static final KeyType PASTE_START = KeyType.F16;
    private static final KeyType PASTE_END = KeyType.F17;
    private static final KeyType WHEEL_UP = KeyType.F18;
    private static final KeyType WHEEL_DOWN = KeyType.F19;

    /** Decodes bracketed paste, the mouse wheel, other mouse reports (which are ignored) and a lone carriage return. */
    static final KeyDecodingProfile EXTRA_SEQUENCES = () -> List.of(
            sequence("200~", PASTE_START),
            sequence("201~", PASTE_END),
            sequence("<(64|68|72|80);\\d+;\\d+M", WHEEL_UP),
            sequence("<(65|69|73|81);\\d+;\\d+M", WHEEL_DOWN),
            sequence("<(?!(64|65|68|69|72|73|80|81);)\\d+;\\d+;\\d+[Mm]", KeyType.Unknown),
            keys -> keys.size() == 1 && keys.get(0) == '\r'
                    ? new CharacterPattern.Matching(new KeyStroke(KeyType.Enter))
                    : null);

    private static final Map<KeyType, String> NAMES = Map.ofEntries(
            Map.entry(KeyType.Escape, "Esc"),
            Map.entry(KeyType.ArrowUp, "Up"),
            Map.entry(KeyType.ArrowDown, "Down"),
            Map.entry(KeyType.ArrowLeft, "Left"),
            Map.entry(KeyType.ArrowRight, "Right"),
            Map.entry(KeyType.PageUp, "PgUp"),
            Map.entry(KeyType.PageDown, "PgDn"),
            Map.entry(KeyType.ReverseTab, "Shift-Tab"),
            Map.entry(WHEEL_UP, "WheelUp"),
            Map.entry(WHEEL_DOWN, "WheelDown"));

    private final InputProvider input;
    private @Nullable StringBuilder paste;
    private String highSurrogate = "";

    Keyboard(InputProvider input) {
        this.input = input;
    }

    /** Decodes {@code ESC [} followed by the regular expression {@code afterCsi} as the key {@code type}. */
    @SuppressWarnings("JdkObsolete") // This is a stream, which is what hitEnd is for.
    private static CharacterPattern sequence(String afterCsi, KeyType type) {
        Pattern pattern = Pattern.compile("\u001b\\[" + afterCsi);
        return keys -> {
            Matcher matcher = pattern.matcher(keys.stream().map(String::valueOf).collect(joining()));
            if (matcher.matches()) {
                return new CharacterPattern.Matching(new KeyStroke(type));
            }
            return matcher.hitEnd() ? CharacterPattern.Matching.NOT_YET : null;
        };
    }

    /** The next key, or {@code null} if none is complete yet. */
    @Nullable
    Key poll() throws IOException {
        for (KeyStroke stroke = input.pollInput(); stroke != null; stroke = input.pollInput()) {
            Key key = translate(stroke);
            if (stroke.getKeyType() == PASTE_START) {
                paste = new StringBuilder();
            } else if (paste == null || stroke.getKeyType() == KeyType.EOF) {
                return key;
            } else if (stroke.getKeyType() == PASTE_END) {
                Key whole = Key.pasted(paste.toString());
                paste = null;
                return whole;
            } else {
                paste.append(pastedText(key));
            }
        }
        return null;
    }

    private static String pastedText(Key key) {
        return switch (key.name()) {
            case "Enter" -> "\n";
            case "Tab" -> "\t";
            default -> key.text();
        };
    }

    private Key translate(KeyStroke stroke) {
        if (stroke.getKeyType() != KeyType.Character) {
            return Key.named(
                    NAMES.getOrDefault(stroke.getKeyType(), stroke.getKeyType().name()));
        }
        char character = stroke.getCharacter();
        if (stroke.isCtrlDown() || stroke.isAltDown()) {
            return Key.named((stroke.isCtrlDown() ? "Ctrl-" : "Alt-") + Character.toUpperCase(character));
        }
        String text = highSurrogate + character;
        if (Character.isHighSurrogate(character)) {
            // This is the first half of a character such as an emoji. The next keystroke completes it.
            highSurrogate = text;
            return Key.named("Unknown");
        }
        highSurrogate = "";
        return Key.typed(text);
    }
}

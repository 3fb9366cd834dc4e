package dev.roomyx.terminal;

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
    /** The sequences that Lanterna does not know. They arrive as function keys that no keyboard has. */
    static final KeyDecodingProfile EXTRA_SEQUENCES = () -> List.of(
            sequence("200~", KeyType.F16),
            sequence("201~", KeyType.F17),
            sequence("<(64|68|72|80);\\d+;\\d+M", KeyType.F18),
            sequence("<(65|69|73|81);\\d+;\\d+M", KeyType.F19),
            sequence("<(?!(64|65|68|69|72|73|80|81);)\\d+;\\d+;\\d+[Mm]", KeyType.Unknown),
            keys -> keys.size() == 1 && keys.get(0) == '\r'
                    ? new CharacterPattern.Matching(new KeyStroke(KeyType.Enter))
                    : null);

    private static final Map<KeyType, String> NAMES = Map.of(
            KeyType.Escape,
            "Esc",
            KeyType.ArrowUp,
            "Up",
            KeyType.ArrowDown,
            "Down",
            KeyType.ArrowLeft,
            "Left",
            KeyType.ArrowRight,
            "Right",
            KeyType.PageUp,
            "PgUp",
            KeyType.PageDown,
            "PgDn",
            KeyType.ReverseTab,
            "Shift-Tab",
            KeyType.F18,
            "WheelUp",
            KeyType.F19,
            "WheelDown");

    private final InputProvider input;
    private @Nullable StringBuilder paste;
    private String highSurrogate = "";

    Keyboard(InputProvider input) {
        this.input = input;
    }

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
            if (stroke.getKeyType() == KeyType.F16) {
                paste = new StringBuilder();
            } else if (paste == null || stroke.getKeyType() == KeyType.EOF) {
                return key;
            } else if (stroke.getKeyType() == KeyType.F17) {
                Key whole = Key.pasted(paste.toString());
                paste = null;
                return whole;
            } else {
                paste.append(key.is("Enter") ? "\n" : key.is("Tab") ? "\t" : key.text());
            }
        }
        return null;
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
        highSurrogate = Character.isHighSurrogate(character) ? text : "";
        return highSurrogate.isEmpty() ? Key.typed(text) : Key.named("Unknown");
    }
}

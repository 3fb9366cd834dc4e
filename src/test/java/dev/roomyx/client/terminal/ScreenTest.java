package dev.roomyx.client.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.TextColor;
import com.googlecode.lanterna.input.DefaultKeyDecodingProfile;
import com.googlecode.lanterna.input.InputDecoder;
import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import com.googlecode.lanterna.terminal.virtual.DefaultVirtualTerminal;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScreenTest {
    private static final List<Picker.Choice> CHOICES =
            List.of(new Picker.Choice(Line.of("one", Style.BAD), "first"), new Picker.Choice(Line.of("two"), "second"));

    private final DefaultVirtualTerminal terminal = new DefaultVirtualTerminal(new TerminalSize(40, 10));

    private void type(String bytes) throws IOException {
        InputDecoder decoder = new InputDecoder(new StringReader(bytes));
        decoder.addProfile(new DefaultKeyDecodingProfile());
        decoder.addProfile(Keyboard.EXTRA_SEQUENCES);
        for (KeyStroke key = decoder.getNextCharacter(true);
                key.getKeyType() != KeyType.EOF;
                key = decoder.getNextCharacter(true)) {
            terminal.addInput(key);
        }
    }

    @Test
    void pasteEmojiAndTheWheelArriveAsKeys() throws IOException {
        type("\u001b[200~q😀\nb\u001b[201~😀\u001b[<64;10;5M\u001b[<0;1;1m\u001b[<65;1;1M\u0015\u001b[5~\n");
        Keyboard keyboard = new Keyboard(terminal);
        List<Key> keys = new ArrayList<>();
        for (Key key = keyboard.poll(); key != null; key = keyboard.poll()) {
            keys.add(key);
        }
        assertThat(keys)
                .filteredOn(key -> !key.is("Unknown"))
                .containsExactly(
                        Key.pasted("q😀\nb"),
                        Key.typed("😀"),
                        Key.named("WheelUp"),
                        Key.named("WheelDown"),
                        Key.named("Ctrl-U"),
                        Key.named("PgUp"),
                        Key.named("Enter"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void colourCanBeTurnedOff(boolean color) throws IOException {
        Screen screen = new Screen(terminal, color);
        Picker.pickOne(screen, () -> terminal.getCharacter(2, 2).is('o'), "Title", CHOICES);
        assertThat(terminal.getCharacter(2, 2).getForegroundColor())
                .isEqualTo(color ? TextColor.ANSI.RED : TextColor.ANSI.DEFAULT);
    }

    @Test
    void aPickerWrapsTogglesAndCancels() throws IOException {
        try (Screen screen = new Screen(terminal, true)) {
            type("k\n");
            assertThat(Picker.pickOne(screen, () -> false, "Title", CHOICES)).isEqualTo(1);
            type(" j \n");
            assertThat(Picker.tickSome(screen, () -> false, "Title", CHOICES, BitSet.valueOf(new long[] {1})))
                    .hasToString("{1}");
            type(" q");
            assertThat(Picker.tickSome(screen, () -> false, "Title", CHOICES, new BitSet()))
                    .isNull();
        }
    }

    @Test
    void aTextFieldEditsByClusterAndScrolls() {
        TextField field = new TextField("start " + "x".repeat(50) + "👍🏽e\u0301");
        Stream.of(Key.named("Left"), Key.named("Backspace"), Key.pasted("!\n\u001b"))
                .forEach(field::press);
        assertThat(field.text()).endsWith("x!\n␛e\u0301");
        assertThat(field.draw(20, true).text()).startsWith("…").endsWith("!↵␛e\u0301");
    }
}

package dev.roomyx.client;

import dev.roomyx.terminal.Key;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that takes the keys for a while: a prompt, a form or an overlay. */
interface InputMode {
    void press(Key key);

    /** The keys that work in it, for the footer. */
    String hints();

    /** What replaces the top line, if anything. */
    default @Nullable Line topLine(int width) {
        return null;
    }

    /** What replaces the roster and the stream, if anything. */
    default @Nullable List<Line> panel(Size size) {
        return null;
    }
}

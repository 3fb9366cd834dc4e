package dev.roomyx.client;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A prompt, form or overlay. While one is open, keys go to it and not to the {@link KeyBinding}s. */
interface InputMode {
    /** Handles a key. A {@code RoomyxException} is shown as a notice, and the mode stays open. */
    void press(Key key);

    /** The keys that work in it, for the footer. */
    String hints();

    /** The line to draw in place of the top line, or {@code null} to keep that. */
    default @Nullable Line topLine(int width) {
        return null;
    }

    /** The lines to draw in place of the sidebar and the stream, or {@code null} to keep those. */
    default @Nullable List<Line> panel(Size size) {
        return null;
    }
}

package dev.roomyx.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Opens the user's terminal for JLine, which edits the lines of prompts and of the console. */
public final class SystemTerminal {
    private SystemTerminal() {}

    /** Goes by {@code stty}, since JLine's native provider leaves the terminal's speed at 0 when it restores it. */
    public static Terminal open() throws IOException {
        return TerminalBuilder.builder()
                .provider("exec")
                .encoding(UTF_8)
                .system(true)
                .build();
    }
}

package dev.roomyx.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Opens the user's terminal for JLine, which edits the lines of prompts and of the console. */
public final class SystemTerminal {
    private SystemTerminal() {}

    /**
     * Opens the terminal through {@code stty}. JLine's native provider is avoided, because it leaves the terminal's
     * speed at 0 when it restores the settings.
     */
    public static Terminal open() throws IOException {
        return TerminalBuilder.builder()
                .provider("exec")
                .encoding(UTF_8)
                .system(true)
                .build();
    }
}

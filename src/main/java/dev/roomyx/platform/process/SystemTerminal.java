package dev.roomyx.platform.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import org.jline.nativ.CLibrary;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.impl.AbstractTerminal;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jline.utils.InfoCmp;
import org.jspecify.annotations.Nullable;

/**
 * Opens the user's terminal with JLine, through its native library. Where that cannot be loaded, as when programs may not be run
 * from the temporary directory, JLine falls back on {@code stty}. Stdin and stdout must both be the terminal.
 */
public final class SystemTerminal {
    private static final int STDIN = 0;
    private static final String TYPE_WITHOUT_CAPABILITIES = "roomyx";

    private static volatile @Nullable Terminal current;

    private SystemTerminal() {}

    /** Opens the terminal for editing lines. JLine takes over the signals until it is closed. */
    public static Terminal open() throws IOException {
        return open(OperatingSystem.isWindows() ? null : System.getenv("TERM"), true);
    }

    /** Opens the terminal for a caller that writes its own escape sequences and sees to signals itself. */
    public static Terminal openForDrawing() throws IOException {
        // A type without capabilities saves JLine from running infocmp. On Windows its own type spells the keys.
        InfoCmp.setLoadedInfoCmp(TYPE_WITHOUT_CAPABILITIES, "");
        return open(OperatingSystem.isWindows() ? null : TYPE_WITHOUT_CAPABILITIES, false);
    }

    /** Returns the terminal that is open, if one is. A second would compete with it for the keys. */
    public static @Nullable Terminal current() {
        return current;
    }

    private static Terminal open(@Nullable String type, boolean handleSignals) throws IOException {
        TerminalProvider provider = loadProvider();
        Runnable restoreSettings = saveSettings(provider);
        Terminal terminal = provider.sysTerminal(
                "roomyx",
                type,
                false,
                UTF_8,
                UTF_8,
                UTF_8,
                handleSignals,
                Terminal.SignalHandler.SIG_DFL,
                false,
                SystemStream.Output);
        ((AbstractTerminal) terminal).setOnClose(() -> {
            current = null;
            restoreSettings.run();
        });
        current = terminal;
        return terminal;
    }

    private static TerminalProvider loadProvider() throws IOException {
        try {
            return TerminalProvider.load(TerminalBuilder.PROP_PROVIDER_JNI);
        } catch (IOException e) {
            if (OperatingSystem.isWindows()) {
                throw e;
            }
            return TerminalProvider.load(TerminalBuilder.PROP_PROVIDER_EXEC);
        }
    }

    /** JLine's native provider restores only the settings that it knows, and would leave the terminal's speed at 0. */
    private static Runnable saveSettings(TerminalProvider provider) throws IOException {
        if (OperatingSystem.isWindows() || !provider.name().equals(TerminalBuilder.PROP_PROVIDER_JNI)) {
            return () -> {};
        }
        CLibrary.Termios settings = new CLibrary.Termios();
        if (CLibrary.tcgetattr(STDIN, settings) != 0) {
            throw new IOException("stdin is not a terminal");
        }
        return () -> CLibrary.tcsetattr(STDIN, CLibrary.TCSANOW, settings);
    }

    /**
     * Returns what is typed, as a reader whose {@code ready} answers at once. On Windows JLine makes that from the console's
     * events. Elsewhere its reader can only wait for a tenth of a second, so stdin is read directly.
     */
    public static Reader keysOf(Terminal terminal) {
        return OperatingSystem.isWindows()
                ? terminal.reader()
                : new InputStreamReader(new FileInputStream(FileDescriptor.in), UTF_8);
    }
}

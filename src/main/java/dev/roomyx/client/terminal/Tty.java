package dev.roomyx.client.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.input.DefaultKeyDecodingProfile;
import com.googlecode.lanterna.input.InputDecoder;
import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.terminal.ansi.ANSITerminal;
import dev.roomyx.platform.process.SystemTerminal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.ShutdownHooks;
import org.jspecify.annotations.Nullable;

/**
 * Lanterna's terminal for this process, on top of JLine's, which sets the modes and knows the size. It writes emoji intact,
 * turns on bracketed paste and mouse wheel reports, and delivers keys such as Ctrl-C as input and not as signals.
 */
final class Tty extends ANSITerminal {
    /** Turns off line wrapping, and turns on bracketed paste and mouse reports in the SGR format. */
    private static final String MODES_ON = "\u001b[?7l\u001b[?2004h\u001b[?1000h\u001b[?1006h";

    private static final String MODES_OFF = "\u001b[?1006l\u001b[?1000l\u001b[?2004l\u001b[?7h";

    private final Terminal system;
    private final boolean ownsSystem;
    private final InputDecoder keys;
    private final Attributes modesBefore;
    private final Terminal.SignalHandler resizeHandlerBefore;
    private final ShutdownHooks.Task leaveScreen = super::close;

    private Tty(Terminal system, boolean ownsSystem) {
        super(InputStream.nullInputStream(), new BufferedOutputStream(system.output(), 1 << 16), UTF_8);
        this.system = system;
        this.ownsSystem = ownsSystem;
        this.keys = new InputDecoder(SystemTerminal.keysOf(system));
        keys.addProfile(new DefaultKeyDecodingProfile());
        keys.addProfile(Keyboard.EXTRA_SEQUENCES);
        this.modesBefore = system.getAttributes();
        system.setAttributes(withEachKeyAsInput(modesBefore));
        this.resizeHandlerBefore = system.handle(Terminal.Signal.WINCH, signal -> onResized(findTerminalSize()));
        ShutdownHooks.add(leaveScreen);
    }

    /** Opens the terminal, or borrows it from the console that has it open. */
    static Tty open() throws IOException {
        Terminal ofConsole = SystemTerminal.current();
        return ofConsole != null ? new Tty(ofConsole, false) : new Tty(SystemTerminal.openForDrawing(), true);
    }

    private static Attributes withEachKeyAsInput(Attributes modes) {
        Attributes raw = new Attributes(modes);
        raw.setLocalFlag(Attributes.LocalFlag.ICANON, false);
        raw.setLocalFlag(Attributes.LocalFlag.ECHO, false);
        raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        raw.setLocalFlag(Attributes.LocalFlag.IEXTEN, false);
        raw.setInputFlag(Attributes.InputFlag.IXON, false);
        raw.setControlChar(Attributes.ControlChar.VMIN, 1);
        return raw;
    }

    @Override
    public @Nullable KeyStroke pollInput() throws IOException {
        return keys.getNextCharacter(false);
    }

    @Override
    public KeyStroke readInput() throws IOException {
        return keys.getNextCharacter(true);
    }

    /** Asks the system. Lanterna would query the terminal, and stall for five seconds if that does not answer. */
    @Override
    protected TerminalSize findTerminalSize() {
        org.jline.terminal.Size size = system.getSize();
        return size.getColumns() > 0 && size.getRows() > 0
                ? new TerminalSize(size.getColumns(), size.getRows())
                : new TerminalSize(80, 24);
    }

    @Override
    public void putString(String text) throws IOException {
        writeToTerminal(text.getBytes(UTF_8));
    }

    @Override
    public void enterPrivateMode() throws IOException {
        super.enterPrivateMode();
        putString(MODES_ON);
    }

    @Override
    public void exitPrivateMode() throws IOException {
        putString(MODES_OFF);
        super.exitPrivateMode();
    }

    @Override
    public void close() throws IOException {
        ShutdownHooks.remove(leaveScreen);
        try {
            super.close();
        } finally {
            system.handle(Terminal.Signal.WINCH, resizeHandlerBefore);
            if (ownsSystem) {
                system.close();
            } else {
                system.setAttributes(modesBefore);
            }
        }
    }
}

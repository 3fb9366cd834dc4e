package dev.roomyx.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.terminal.ansi.UnixLikeTTYTerminal;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lanterna's terminal for this process. It writes emoji intact, turns on bracketed paste and mouse wheel reports, and
 * delivers keys such as Ctrl-C as input and not as signals.
 */
final class Tty extends UnixLikeTTYTerminal {
    /** Turns off line wrapping, and turns on bracketed paste and mouse reports in the SGR format. */
    private static final String MODES_ON = "\u001b[?7l\u001b[?2004h\u001b[?1000h\u001b[?1006h";

    private static final String MODES_OFF = "\u001b[?1006l\u001b[?1000l\u001b[?2004l\u001b[?7h";

    Tty() throws IOException {
        super(
                null,
                new FileInputStream(FileDescriptor.in),
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
                UTF_8,
                CtrlCBehaviour.TRAP);
        getInputDecoder().addProfile(Keyboard.EXTRA_SEQUENCES);
    }

    @Override
    protected String exec(String... command) throws IOException {
        Process stty = new ProcessBuilder(command)
                .redirectInput(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (InputStream out = stty.getInputStream()) {
            return new String(out.readAllBytes(), UTF_8).strip();
        }
    }

    /** Sets all the modes in one call of {@code stty}; restoring the saved settings undoes them all. */
    @Override
    protected void canonicalMode(boolean enabled) throws IOException {
        runSTTYCommand("-icanon", "-echo", "-isig", "-ixon", "-iexten", "min", "1");
    }

    @Override
    protected void keyEchoEnabled(boolean enabled) {}

    @Override
    protected void keyStrokeSignalsEnabled(boolean enabled) {}

    /**
     * Reads the size with {@code stty}. Lanterna queries the terminal, and stalls for five seconds if that does not
     * answer.
     */
    @Override
    protected TerminalSize findTerminalSize() throws IOException {
        Matcher size = Pattern.compile("([1-9]\\d*) ([1-9]\\d*)").matcher(runSTTYCommand("size"));
        return size.matches()
                ? new TerminalSize(Integer.parseInt(size.group(2)), Integer.parseInt(size.group(1)))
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
}

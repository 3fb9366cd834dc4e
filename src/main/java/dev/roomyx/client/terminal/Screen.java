package dev.roomyx.client.terminal;

import com.googlecode.lanterna.SGR;
import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.TextColor;
import com.googlecode.lanterna.terminal.Terminal;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.IOError;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Shows {@link Scene}s on a terminal, and restores it when closed. It sends only the rows that changed. It stands in for
 * Lanterna's screen buffer, which gets the width of emoji and combining marks wrong.
 */
public final class Screen implements AutoCloseable {
    private static final long IDLE_MILLIS = 8;

    /** These go out as the first eight colours, which follow the user's theme on any terminal. */
    private static final List<TextColor> BASIC_COLORS = List.of(TextColor.ANSI.values());

    private final Terminal terminal;
    private final Keyboard keyboard;
    private final boolean color;
    private volatile Size size;
    private Size paintedSize = new Size(0, 0);
    private List<Line> painted = List.of();

    /**
     * Switches {@code terminal} to its alternate screen, and hides the cursor.
     *
     * @param color whether to send colours; effects such as bold are sent either way
     */
    public Screen(Terminal terminal, boolean color) throws IOException {
        this.terminal = terminal;
        this.keyboard = new Keyboard(terminal);
        this.color = color;
        this.size = sizeOf(terminal.getTerminalSize());
        terminal.addResizeListener((source, resized) -> size = sizeOf(resized));
        terminal.enterPrivateMode();
        terminal.setCursorVisible(false);
    }

    /**
     * Takes over the terminal that this process runs in.
     *
     * @throws RoomyxException if the terminal cannot be used
     */
    public static Screen open(CommandEnvironment environment) {
        environment.out().flush();
        boolean color = environment.variable("NO_COLOR") == null;
        try {
            return new Screen(Tty.open(), color);
        } catch (IOException e) {
            throw failure(e);
        } catch (IOError e) {
            // This is how JLine reports a terminal that it cannot ask or set.
            throw failure(new IOException(e.getMessage(), e));
        }
    }

    private static Size sizeOf(TerminalSize size) {
        return new Size(size.getColumns(), size.getRows());
    }

    /**
     * Draws a scene and passes keys to it, on the calling thread, until it is done.
     *
     * @return true if the scene finished; false if {@code stop} returned true first, or the input ended
     * @throws RoomyxException if the terminal cannot be read or written
     */
    public boolean show(Scene scene, BooleanSupplier stop) {
        try {
            boolean changed = true;
            while (!scene.isDone()) {
                Size now = size;
                changed |= scene.update(now) || !now.equals(paintedSize);
                Key key = keyboard.poll();
                if (stop.getAsBoolean() || (key != null && key.is("EOF"))) {
                    return false;
                }
                if (key != null) {
                    scene.press(key);
                    changed = true;
                } else if (changed) {
                    paint(scene.draw(now), now);
                    changed = false;
                } else {
                    Sleeper.millis(IDLE_MILLIS);
                }
            }
            return true;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void paint(List<Line> lines, Size now) throws IOException {
        List<Line> before = now.equals(paintedSize) ? painted : List.of();
        List<Line> rows = IntStream.range(0, now.rows())
                .mapToObj(row -> row < lines.size() ? lines.get(row) : Line.EMPTY)
                .toList();
        for (int row = 0; row < rows.size(); row++) {
            if (row >= before.size() || !before.get(row).equals(rows.get(row))) {
                paintRow(rows.get(row).fit(now.columns()), row);
            }
        }
        terminal.flush();
        painted = rows;
        paintedSize = now;
    }

    /**
     * Writes one row. Terminals disagree on the width of emoji and other wide characters, so the cursor is set again
     * after each, and a disagreement cannot shift the rest of the row.
     */
    private void paintRow(Line line, int row) throws IOException {
        terminal.setCursorPosition(0, row);
        int column = 0;
        for (Line.Span span : line.spans()) {
            apply(span.style());
            String text = span.text();
            for (int start = 0; start < text.length(); ) {
                String cluster = text.substring(start, DisplayWidth.clusterEnd(text, start));
                boolean widthUncertain = cluster.length() > 1 || DisplayWidth.width(cluster) != 1;
                if (widthUncertain) {
                    terminal.putString(" ".repeat(DisplayWidth.width(cluster)));
                    terminal.setCursorPosition(column, row);
                }
                terminal.putString(cluster);
                start += cluster.length();
                column += DisplayWidth.width(cluster);
                if (widthUncertain) {
                    terminal.setCursorPosition(column, row);
                }
            }
        }
        terminal.resetColorAndSGR();
    }

    private void apply(Style style) throws IOException {
        terminal.resetColorAndSGR();
        if (color && style.color() >= 0) {
            terminal.setForegroundColor(
                    style.color() < 8 ? BASIC_COLORS.get(style.color()) : new TextColor.Indexed(style.color()));
        }
        for (Style.Effect effect : style.effects()) {
            terminal.enableSGR(SGR.valueOf(effect.name()));
        }
    }

    private static RoomyxException failure(IOException cause) {
        return new RoomyxException("Cannot use the terminal: " + RoomyxException.reason(cause) + ".", cause);
    }

    @Override
    public void close() {
        try {
            terminal.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}

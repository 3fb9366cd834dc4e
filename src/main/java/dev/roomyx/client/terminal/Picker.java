package dev.roomyx.client.terminal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A full-screen list from which the user picks one choice, or ticks several. */
public final class Picker implements Scene {
    private final String title;
    private final List<Choice> choices;
    /** The ticked choices, or {@code null} if the user picks only one. */
    private final @Nullable BitSet ticks;

    private int cursor;
    private boolean done;
    private boolean cancelled;

    /** An entry of the list: its label, and a line of detail below that. */
    public record Choice(Line label, String detail) {}

    private Picker(String title, List<Choice> choices, @Nullable BitSet ticks) {
        this.title = title;
        this.choices = choices;
        this.ticks = ticks;
    }

    /**
     * Shows the list, and returns the index that the user picks, or {@code null} if they cancel or {@code stop} returns
     * true.
     */
    public static @Nullable Integer pickOne(Screen screen, BooleanSupplier stop, String title, List<Choice> choices) {
        Picker picker = new Picker(title, choices, null);
        return screen.show(picker, stop) && !picker.cancelled ? picker.cursor : null;
    }

    /**
     * Shows the list with the indexes in {@code ticked} ticked. Returns those that are ticked when the user applies, or
     * {@code null} if they cancel or {@code stop} returns true.
     */
    public static @Nullable BitSet tickSome(
            Screen screen, BooleanSupplier stop, String title, List<Choice> choices, BitSet ticked) {
        Picker picker = new Picker(title, choices, (BitSet) ticked.clone());
        return screen.show(picker, stop) && !picker.cancelled ? picker.ticks : null;
    }

    @Override
    public void press(Key key) {
        if (key.is("Up", "k", "WheelUp")) {
            cursor = Math.floorMod(cursor - 1, choices.size());
        } else if (key.is("Down", "j", "WheelDown")) {
            cursor = Math.floorMod(cursor + 1, choices.size());
        } else if (key.is(" ") && ticks != null) {
            ticks.flip(cursor);
        }
        cancelled = key.is("q", "Esc", "Ctrl-C");
        done = cancelled || key.is("Enter");
    }

    @Override
    public List<Line> draw(Size size) {
        int shown = Math.max(1, (size.rows() - 3) / 2);
        int first = Math.max(0, Math.min(cursor - shown / 2, choices.size() - shown));
        List<Line> lines = new ArrayList<>(List.of(
                Line.of(title, Style.BOLD)
                        .spread(Line.of(cursor + 1 + "/" + choices.size(), Style.MUTED), size.columns()),
                Line.EMPTY));
        for (int i = first; i < Math.min(choices.size(), first + shown); i++) {
            String box = checkbox(i);
            lines.add(Line.of(i == cursor ? "> " : "  ", Style.ACCENT.bold())
                    .add(box, Style.GOOD)
                    .add(choices.get(i).label()));
            lines.add(Line.of(" ".repeat(2 + box.length()) + choices.get(i).detail(), Style.MUTED));
        }
        lines.addAll(Collections.nCopies(Math.max(0, size.rows() - 1 - lines.size()), Line.EMPTY));
        lines.add(Line.of(
                ticks == null ? "j/k: move  Enter: open  q: quit" : "j/k: move  Space: toggle  Enter: apply  q: cancel",
                Style.MUTED));
        return lines;
    }

    private String checkbox(int index) {
        if (ticks == null) {
            return "";
        }
        return ticks.get(index) ? "[x] " : "[ ] ";
    }

    @Override
    public boolean isDone() {
        return done;
    }
}

package dev.roomyx.client;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.client.terminal.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A read-only page that covers the stream, such as the help or the scoreboard. It scrolls if it is too long. */
final class Overlay implements InputMode {
    private static final int HELP_COLUMN = 42;

    private final RoomScene scene;
    private final String ownKey;
    private final IntFunction<List<Line>> page;
    private int top;

    /**
     * Creates an overlay that is scrolled to its top.
     *
     * @param ownKey the key that opened the overlay, which also closes it
     * @param page draws all the overlay's rows for a given width
     */
    Overlay(RoomScene scene, String ownKey, IntFunction<List<Line>> page) {
        this.scene = scene;
        this.ownKey = ownKey;
        this.page = page;
    }

    /** The list of keys, in two columns if the screen is wide enough. */
    static Overlay help(RoomScene scene) {
        List<Line> rows = KeyBinding.helpRows(scene.isLive());
        return new Overlay(scene, "?", width -> helpPage(rows, width));
    }

    private static List<Line> helpPage(List<Line> rows, int width) {
        boolean twoColumns = width >= 2 * HELP_COLUMN - 6;
        int height = twoColumns ? (rows.size() + 1) / 2 : rows.size();
        List<Line> lines = new ArrayList<>(List.of(Line.of("Keys", Style.BOLD), Line.EMPTY));
        for (int i = 0; i < height; i++) {
            Line line = rows.get(i);
            if (i + height < rows.size()) {
                line = line.fit(HELP_COLUMN).add(rows.get(i + height));
            }
            lines.add(line);
        }
        return lines;
    }

    @Override
    public void press(Key key) {
        Size size = scene.bodySize();
        int step = switch (key.name()) {
            case "Up", "k", "WheelUp" -> -1;
            case "Down", "j", "WheelDown" -> 1;
            case "PgUp", "Ctrl-U" -> -size.rows();
            case "PgDn", "Ctrl-D", " " -> size.rows();
            default -> 0;
        };
        int lastTop = page.apply(size.columns() - 2).size() - size.rows();
        top = Math.max(0, Math.min(top + step, lastTop));
        if (key.is(ownKey, "Esc")) {
            scene.leave(this);
        } else if (key.is("q", "o", ":", "v", "a")) {
            KeyBinding.perform(key, scene);
        }
    }

    @Override
    public String hints() {
        String orders = scene.viewState().scoreboard().isReview() ? "steer" : "accept or steer";
        String steer = ownKey.equals("a") && scene.isLive() ? "  o: " + orders + "  q: quit" : "";
        return "Up/Down: scroll  " + ownKey + " or Esc: close" + steer;
    }

    @Override
    public List<Line> panel(Size size) {
        List<Line> lines = page.apply(size.columns() - 2);
        return lines.stream()
                .skip(Math.max(0, Math.min(top, lines.size() - size.rows())))
                .map(line -> Line.of(" ").add(line))
                .toList();
    }
}

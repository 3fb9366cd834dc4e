package dev.roomyx.client;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.client.terminal.TextField;

/** Reads a search query. Esc, or an empty query, clears the search. */
final class SearchPrompt implements InputMode {
    private final RoomScene scene;
    private final TextField field = new TextField("");

    SearchPrompt(RoomScene scene) {
        this.scene = scene;
    }

    @Override
    public void press(Key key) {
        if (key.is("Enter", "Esc")) {
            scene.navigator().search(key.is("Enter") ? field.text() : "");
            scene.leave(this);
        } else {
            field.press(key);
        }
    }

    @Override
    public String hints() {
        return "Enter: search  Esc: cancel";
    }

    @Override
    public Line topLine(int width) {
        return Line.of("/", Style.ACCENT.bold()).add(field.draw(width - 1, true));
    }
}

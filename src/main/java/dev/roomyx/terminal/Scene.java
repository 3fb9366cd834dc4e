package dev.roomyx.terminal;

import java.util.List;

/** What fills the screen for a while. All its methods are called on one thread. */
public interface Scene {
    /** The rows of the screen. This changes nothing. */
    List<Line> draw(Size size);

    void press(Key key);

    /** Takes in the screen's size and whatever has happened in the background. Returns whether to draw again. */
    default boolean update(Size size) {
        return false;
    }

    boolean isDone();
}

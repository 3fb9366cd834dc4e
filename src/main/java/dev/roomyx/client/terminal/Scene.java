package dev.roomyx.client.terminal;

import java.util.List;

/** A full-screen view that {@link Screen#show} runs until it is done. All its methods are called on one thread. */
public interface Scene {
    /** Returns the rows of the screen, from the top. It must not change the scene's state. */
    List<Line> draw(Size size);

    void press(Key key);

    /** Applies the screen's size and the results of background work. Returns whether to draw again. */
    default boolean update(Size size) {
        return false;
    }

    boolean isDone();
}

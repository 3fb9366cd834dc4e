package dev.roomyx.client;

import static dev.roomyx.testing.ScreenAssert.assertThatScreen;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.testing.ScreenAssert;
import java.time.Duration;
import java.util.stream.Stream;

/** A person at the terminal UI, with no terminal and no threads: each step runs until the screen is still. */
final class Viewer implements AutoCloseable {
    private final RoomScene scene;
    private Size size = new Size(100, 30);

    Viewer(RoomConnection connection, Sandbox box) {
        scene = new RoomScene(connection, box.dir, box.clock, Runnable::run);
        sync();
    }

    /** Lets the poller connect, or read what is new. */
    Viewer sync() {
        scene.poller().pollOnce(Duration.ZERO);
        return settle();
    }

    /** Presses named keys, and types the characters of every other word. */
    Viewer press(String... keys) {
        for (String key : keys) {
            Stream<Key> strokes = key.matches("Enter|Esc|Tab|Up|Down|PgUp|PgDn|Wheel\\w+|Ctrl-.")
                    ? Stream.of(Key.named(key))
                    : key.codePoints().mapToObj(Character::toString).map(Key::typed);
            strokes.forEach(stroke -> {
                scene.press(stroke);
                settle();
            });
        }
        return this;
    }

    /** Types lines faster than the screen is updated, with Enter after each. */
    Viewer typeAhead(String... lines) {
        for (String line : lines) {
            line.codePoints().forEach(character -> scene.press(Key.typed(Character.toString(character))));
            scene.press(Key.named("Enter"));
        }
        return settle();
    }

    Viewer resize(Size next) {
        size = next;
        return settle();
    }

    private Viewer settle() {
        for (int rounds = 0; scene.update(size); rounds++) {
            assertThat(rounds).as("updates until the screen is still").isLessThan(200);
        }
        return this;
    }

    ScreenAssert screen() {
        return assertThatScreen(scene.draw(size)).fits(size);
    }

    RoomScene scene() {
        return scene;
    }

    @Override
    public void close() {
        scene.close();
    }
}

package dev.roomyx.client;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;

/** Asks a viewer who is leaving whether the run should stop too. */
final class QuitPrompt implements InputMode {
    private final RoomScene scene;
    private final Runnable stopRun;

    QuitPrompt(RoomScene scene, Runnable stopRun) {
        this.scene = scene;
        this.stopRun = stopRun;
    }

    @Override
    public void press(Key key) {
        if (key.is("y", "Y", "Ctrl-C")) {
            stopRun.run();
            scene.exit();
        } else if (key.is("n", "N")) {
            scene.exit();
        } else if (key.is("Esc")) {
            scene.leave(this);
        }
    }

    @Override
    public String hints() {
        return "y: stop it  n: leave it running  Esc: keep watching";
    }

    @Override
    public Line topLine(int width) {
        return Line.of("Stop the room? (y/n)", Style.NOTICE.bold());
    }
}

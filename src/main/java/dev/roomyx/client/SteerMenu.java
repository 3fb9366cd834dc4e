package dev.roomyx.client;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.log.CommandKind;
import dev.roomyx.owner.Order;
import dev.roomyx.query.RunProgress;

/** Asks which owner command to send. */
final class SteerMenu implements InputMode {
    private final RoomScene scene;

    SteerMenu(RoomScene scene) {
        this.scene = scene;
    }

    @Override
    public void press(Key key) {
        switch (key.name()) {
            case "v" -> scene.enter(new OrderPrompt(scene, CommandKind.VETO));
            case "c" -> scene.enter(new OrderPrompt(scene, CommandKind.CONSTRAINT));
            case "a" -> scene.enter(new OrderPrompt(scene, CommandKind.ADD_PARTICIPANT));
            case "g" -> scene.enter(goalEditor());
            case "s" -> scene.enter(new SayPrompt(scene));
            case "y" -> scene.enter(new OrderPrompt(scene, CommandKind.ACCEPT));
            case "p" -> togglePause();
            case "Esc" -> scene.leave(this);
            default -> {}
        }
    }

    private void togglePause() {
        CommandKind kind = isPaused() ? CommandKind.RESUME : CommandKind.PAUSE;
        scene.send(Order.of(kind, Order.bodyOrDefault(kind, null)), this);
    }

    private boolean isPaused() {
        RunProgress progress = scene.viewState().status().progress();
        return progress != null && progress.paused();
    }

    /** The npm package's server takes a goal edit only as words, so it gets a prompt in place of the form. */
    private InputMode goalEditor() {
        if (scene.viewState().serverIsRoomyx()) {
            return new GoalForm(scene);
        }
        return new OrderPrompt(scene, CommandKind.GOAL_EDIT);
    }

    @Override
    public String hints() {
        if (!scene.viewState().serverIsRoomyx()) {
            return "Esc: cancel";
        }
        return "s: say  y: accept  p: " + (isPaused() ? "resume" : "pause") + "  Esc: cancel";
    }

    @Override
    public Line topLine(int width) {
        Style key = Style.ACCENT.bold();
        Line steering = Line.of(width >= 70 ? "Owner command:  " : "", Style.BOLD)
                .add("v", key)
                .add(" veto  ")
                .add("c", key)
                .add(" constraint  ")
                .add("a", key)
                .add(" add participant  ")
                .add("g", key)
                .add(" goal edit");
        Line all = steering.add("  s", key)
                .add(" say")
                .add("  y", key)
                .add(" accept")
                .add("  p", key)
                .add(isPaused() ? " resume" : " pause");
        return scene.viewState().serverIsRoomyx() && all.width() <= width ? all : steering;
    }
}

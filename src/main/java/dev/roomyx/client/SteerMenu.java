package dev.roomyx.client;

import dev.roomyx.log.CommandKind;
import dev.roomyx.terminal.Key;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Style;

/** Asks which owner command to send. */
final class SteerMenu implements InputMode {
    private final RoomScene room;

    SteerMenu(RoomScene room) {
        this.room = room;
    }

    @Override
    public void press(Key key) {
        switch (key.name()) {
            case "v" -> room.enter(new OrderPrompt(room, CommandKind.VETO));
            case "c" -> room.enter(new OrderPrompt(room, CommandKind.CONSTRAINT));
            case "a" -> room.enter(new OrderPrompt(room, CommandKind.ADD_PARTICIPANT));
            case "g" ->
                room.enter(
                        room.facts().isExtended() ? new GoalForm(room) : new OrderPrompt(room, CommandKind.GOAL_EDIT));
            case "Esc" -> room.leave(this);
            default -> {}
        }
    }

    @Override
    public String hints() {
        return "Esc: cancel";
    }

    @Override
    public Line topLine(int width) {
        Style key = Style.ACCENT.bold();
        return Line.of(width >= 70 ? "Owner command:  " : "", Style.BOLD)
                .add("v", key)
                .add(" veto  ")
                .add("c", key)
                .add(" constraint  ")
                .add("a", key)
                .add(" add participant  ")
                .add("g", key)
                .add(" goal edit");
    }
}

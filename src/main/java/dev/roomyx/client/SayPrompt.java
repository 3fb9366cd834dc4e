package dev.roomyx.client;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.client.terminal.TextField;
import dev.roomyx.debate.answer.AnswerPoint;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what the owner says. Tab chooses to whom: an open question, which it then answers, the room, or one seat. */
final class SayPrompt implements InputMode {
    private record Addressee(
            String label, @Nullable String seat, @Nullable Long question) {}

    private final RoomScene scene;
    private final TextField field = new TextField("");
    private final List<Addressee> addressees = new ArrayList<>();
    private int chosen;

    SayPrompt(RoomScene scene) {
        this.scene = scene;
        Roster roster = scene.viewState().roster();
        for (AnswerPoint question : scene.viewState().questions()) {
            addressees.add(new Addressee(
                    "answer " + roster.nameOf(question.from()) + "'s #" + question.seq(),
                    question.from(),
                    question.seq()));
        }
        addressees.add(new Addressee("say to the room", null, null));
        roster.ids().forEach(id -> addressees.add(new Addressee("say to " + roster.nameOf(id), id, null)));
    }

    @Override
    public void press(Key key) {
        if (key.is("Esc")) {
            scene.leave(this);
        } else if (key.is("Tab", "Down")) {
            chosen = Math.floorMod(chosen + 1, addressees.size());
        } else if (key.is("Shift-Tab", "Up")) {
            chosen = Math.floorMod(chosen - 1, addressees.size());
        } else if (!key.is("Enter")) {
            field.press(key);
        } else if (!field.text().isBlank()) {
            Addressee to = addressees.get(chosen);
            // The replies come at the end of the stream.
            scene.viewport().follow();
            scene.send(
                    new Order(CommandKind.SAY, field.text().strip(), to.question(), null, List.of(), to.seat()), this);
        }
    }

    @Override
    public String hints() {
        return "Tab: to whom  Enter: send  Esc: cancel";
    }

    @Override
    public Line topLine(int width) {
        Line label =
                Line.of(addressees.get(chosen).label(), Style.NOTICE.bold()).add(": ");
        return label.add(field.draw(width - label.width(), true));
    }
}

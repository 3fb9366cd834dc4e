package dev.roomyx.client;

import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.terminal.Key;
import dev.roomyx.terminal.Line;
import dev.roomyx.terminal.Style;
import dev.roomyx.terminal.TextField;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.verdict.Candidate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the words of an owner command. A veto can target a candidate, and {@code id:Name} adds a participant at once. */
final class OrderPrompt implements InputMode {
    private final RoomScene scene;
    private final CommandKind kind;
    private final TextField field = new TextField("");
    private @Nullable Candidate target;

    OrderPrompt(RoomScene scene, CommandKind kind) {
        this.scene = scene;
        this.kind = kind;
    }

    private List<Candidate> targets() {
        return kind == CommandKind.VETO && scene.viewState().serverIsRoomyx()
                ? scene.viewState().scoreboard().liveCandidates()
                : List.of();
    }

    @Override
    public void press(Key key) {
        if (key.is("Esc")) {
            scene.leave(this);
        } else if (key.is("Tab", "Down", "Shift-Tab", "Up")) {
            List<Long> seqs = targets().stream().map(Candidate::seq).toList();
            int place = Math.floorMod(
                    (target == null ? 0 : seqs.indexOf(target.seq()) + 1) + (key.is("Tab", "Down") ? 1 : -1),
                    seqs.size() + 1);
            target = place == 0 ? null : targets().get(place - 1);
        } else if (!key.is("Enter")) {
            field.press(key);
        } else if (!field.text().isBlank()) {
            String body = field.text().strip();
            boolean namesPeople = kind == CommandKind.ADD_PARTICIPANT
                    && scene.viewState().serverIsRoomyx()
                    && Roster.looksLikePeople(body);
            scene.send(
                    new Order(
                            kind,
                            body,
                            target == null ? null : target.seq(),
                            null,
                            namesPeople ? Roster.parse(body) : List.of()),
                    this);
        }
    }

    @Override
    public String hints() {
        String extra = kind == CommandKind.ADD_PARTICIPANT
                ? "id:Name, or words  "
                : targets().isEmpty() ? "" : "Tab: target  ";
        return extra + "Enter: send  Esc: cancel";
    }

    @Override
    public Line topLine(int width) {
        String aim = target == null
                ? ""
                : " #" + target.seq() + " "
                        + DisplayWidth.truncate(scene.viewState().scoreboard().title(target), width / 3);
        Line label = Line.of(kind.word().replace('_', ' '), Style.NOTICE.bold())
                .add(aim, Style.ACCENT)
                .add(": ");
        return label.add(field.draw(width - label.width(), true));
    }
}

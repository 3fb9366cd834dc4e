package dev.roomyx.client;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.client.terminal.TextField;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.verdict.Candidate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of an owner command and sends it. For a veto or an accept, Tab chooses the candidate that it targets. For a new
 * participant, text in the form {@code id:Name} is sent as a change of the roster.
 */
final class OrderPrompt implements InputMode {
    private final RoomScene scene;
    private final CommandKind kind;
    private final TextField field = new TextField("");
    private @Nullable Candidate target;

    OrderPrompt(RoomScene scene, CommandKind kind) {
        this.scene = scene;
        this.kind = kind;
        if (kind == CommandKind.ACCEPT) {
            target = targets().stream()
                    .findFirst()
                    .orElseThrow(() -> new RoomyxException("There is no candidate to accept."));
        }
    }

    /** The candidates that this command can target: none, unless it is a veto or an accept and the server supports targets. */
    private List<Candidate> targets() {
        if (kind == CommandKind.ACCEPT) {
            return scene.viewState().scoreboard().bestFirst().stream()
                    .filter(candidate -> candidate.status().isLive())
                    .toList();
        }
        return kind == CommandKind.VETO && scene.viewState().serverIsRoomyx()
                ? scene.viewState().scoreboard().liveCandidates()
                : List.of();
    }

    @Override
    public void press(Key key) {
        if (key.is("Esc")) {
            scene.leave(this);
        } else if (key.is("Tab", "Down")) {
            cycleTarget(1);
        } else if (key.is("Shift-Tab", "Up")) {
            cycleTarget(-1);
        } else if (key.is("Enter")) {
            submit();
        } else {
            field.press(key);
        }
    }

    /** Moves through the choices in a circle. Position 0 is "no target", and the candidates follow it. */
    private void cycleTarget(int step) {
        List<Candidate> targets = targets();
        List<Long> seqs = targets.stream().map(Candidate::seq).toList();
        int current = target == null ? 0 : seqs.indexOf(target.seq()) + 1;
        int next = Math.floorMod(current + step, targets.size() + 1);
        target = next == 0 ? null : targets.get(next - 1);
        if (target == null && kind == CommandKind.ACCEPT && !targets.isEmpty()) {
            cycleTarget(step);
        }
    }

    private void submit() {
        if (field.text().isBlank() && kind != CommandKind.ACCEPT) {
            return;
        }
        String body = Order.bodyOrDefault(
                kind, field.text().isBlank() ? null : field.text().strip());
        boolean namesPeople = kind == CommandKind.ADD_PARTICIPANT
                && scene.viewState().serverIsRoomyx()
                && Roster.looksLikePeople(body);
        List<Person> people = namesPeople ? Roster.parse(body) : List.of();
        Long targetSeq = target == null ? null : target.seq();
        scene.send(new Order(kind, body, targetSeq, null, people), this);
    }

    @Override
    public String hints() {
        String common = "Enter: send  Esc: cancel";
        if (kind == CommandKind.ADD_PARTICIPANT) {
            return "id:Name, or words  " + common;
        }
        return targets().isEmpty() ? common : "Tab: target  " + common;
    }

    @Override
    public Line topLine(int width) {
        Line label = Line.of(kind.word().replace('_', ' '), Style.NOTICE.bold());
        if (target != null) {
            String title = DisplayWidth.truncate(scene.viewState().scoreboard().title(target), width / 3);
            label = label.add(" #" + target.seq() + " " + title, Style.ACCENT);
        }
        label = label.add(": ");
        return label.add(field.draw(width - label.width(), true));
    }
}

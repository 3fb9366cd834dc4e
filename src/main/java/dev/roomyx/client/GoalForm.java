package dev.roomyx.client;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.client.terminal.Key;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.client.terminal.TextField;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Goal;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Threshold;
import dev.roomyx.owner.Order;
import dev.roomyx.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A form that edits the room's goal. Only the fields that were changed are sent. If none was changed, the note is sent
 * as a goal edit in words.
 */
final class GoalForm implements InputMode {
    private static final int LABEL_WIDTH = 14;

    private record Field(String label, String initial, TextField input) {
        Field(String label, String initial) {
            this(label, initial, new TextField(initial));
        }

        /** The new text, or {@code null} if the user has not changed it. */
        @Nullable
        String changed() {
            String text = input.text().strip();
            return text.equals(initial.strip()) ? null : text;
        }

        @Nullable
        Double changedNumber() {
            String text = changed();
            return text == null ? null : Numbers.parse(label, text);
        }

        @Nullable
        Long changedWholeNumber() {
            String text = changed();
            return text == null ? null : Numbers.parseWhole(label, text);
        }
    }

    private final RoomScene scene;
    private final Field note = new Field("Note", "");
    private final Field statement;
    private final Field criteria;
    private final Field pass;
    private final Field fail;
    private final Field max;
    private final Field quorum;
    private final List<Field> fields;
    private int focus;

    GoalForm(RoomScene scene) {
        Goal goal = scene.viewState().state().goal();
        Threshold threshold = goal.threshold();
        this.scene = scene;
        this.statement = new Field("Goal", goal.statement());
        this.criteria = new Field("Criteria", goal.criteria());
        this.pass = new Field("Pass at", Numbers.plain(threshold.passAtOrAbove()));
        this.fail = new Field("Fail below", Numbers.plain(threshold.failBelow()));
        this.max = new Field("Out of", Double.isFinite(threshold.top()) ? Numbers.plain(threshold.top()) : "");
        this.quorum =
                new Field("Quorum", Long.toString(scene.viewState().state().quorum()));
        this.fields = List.of(note, statement, criteria, pass, fail, max, quorum);
    }

    @Override
    public void press(Key key) {
        if (key.is("Esc")) {
            scene.leave(this);
        } else if (key.is("Tab", "Down")) {
            focus = Math.floorMod(focus + 1, fields.size());
        } else if (key.is("Shift-Tab", "Up")) {
            focus = Math.floorMod(focus - 1, fields.size());
        } else if (key.is("Enter")) {
            submit();
        } else {
            fields.get(focus).input().press(key);
        }
    }

    private void submit() {
        GoalEdit edit = new GoalEdit(
                statement.changed(),
                criteria.changed(),
                pass.changedNumber(),
                fail.changedNumber(),
                max.changedNumber(),
                quorum.changedWholeNumber());
        String body = requireNonNullElse(note.changed(), edit.describe());
        if (body.isEmpty()) {
            throw new RoomyxException("Change a field, or write a note.");
        }
        scene.send(new Order(CommandKind.GOAL_EDIT, body, null, edit.isEmpty() ? null : edit, List.of()), this);
    }

    @Override
    public String hints() {
        return "Tab: next field  Enter: send  Esc: cancel";
    }

    @Override
    public List<Line> panel(Size size) {
        List<Line> lines = new ArrayList<>(List.of(Line.of(" goal edit", Style.NOTICE.bold()), Line.EMPTY));
        for (Field field : fields) {
            lines.add(drawField(field, size.columns()));
        }
        lines.add(Line.EMPTY);
        lines.add(Line.of(" A new goal, criteria or scale voids the scores and votes so far.", Style.MUTED));
        return lines;
    }

    private Line drawField(Field field, int width) {
        boolean focused = field.equals(fields.get(focus));
        Line label = focused
                ? Line.of(" > " + field.label(), Style.ACCENT.bold())
                : Line.of("   " + field.label(), Style.MUTED);
        String changeMark = field.changed() == null ? "  " : "* ";
        int inputWidth = width - LABEL_WIDTH - changeMark.length() - 1;
        return label.fit(LABEL_WIDTH)
                .add(changeMark, Style.NOTICE)
                .add(field.input().draw(inputWidth, focused));
    }
}

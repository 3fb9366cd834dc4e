package dev.roomyx.web.room;

import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomState;
import dev.roomyx.owner.Order;
import dev.roomyx.verdict.VerdictText;
import dev.roomyx.web.page.FormText;
import dev.roomyx.web.page.SeatNames;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of the forms that post an owner command. Each form sends those that its {@code kind} needs.
 *
 * @param target the seq of the candidate, or of the question that is answered
 * @param to the id of the one seat that is spoken to
 * @param name that of a new seat
 * @param max the top of a new scale
 */
record CommandForm(
        @Nullable String kind,
        @Nullable String body,
        @Nullable Long target,
        @Nullable String to,
        @Nullable String name,
        @Nullable Double pass,
        @Nullable Double fail,
        @Nullable Double max,
        @Nullable Long quorum) {

    Order toOrder(RoomState room) {
        CommandKind command = CommandKind.parse(FormText.of(kind));
        String words = FormText.orNull(body);
        if (command == CommandKind.GOAL_EDIT) {
            // Naming the fail mark keeps a mistyped pass mark from dragging it down.
            double failMark =
                    Objects.requireNonNullElse(fail, room.goal().threshold().failBelow());
            GoalEdit edit = new GoalEdit(null, null, pass, failMark, max, quorum);
            RoomState edited =
                    new RoomState(edit.applyTo(room.goal(), room.roster().size()), room.roster());
            return new Order(command, "The bar is moved. " + VerdictText.bar(edited), null, edit, List.of());
        }
        if (command == CommandKind.ADD_PARTICIPANT) {
            Person person = SeatNames.personNamed(FormText.of(name));
            return new Order(
                    command,
                    Objects.requireNonNullElse(words, person.name() + " joins the room."),
                    null,
                    null,
                    List.of(person));
        }
        return new Order(command, Order.bodyOrDefault(command, words), target, null, List.of(), FormText.orNull(to));
    }
}

package dev.roomyx.owner;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the owner wants, before it is posted.
 *
 * @param targetSeq the pitch that it is about
 * @param goal the fields that a goal edit changes
 * @param add the people whom it adds
 */
public record Order(
        CommandKind kind,
        String body,
        @Nullable Long targetSeq,
        @Nullable GoalEdit goal,
        List<Person> add) implements ToJson {

    /** An order that is only words. */
    public static Order of(CommandKind kind, String body) {
        return new Order(kind, body, null, null, List.of());
    }

    public static Order fromJson(JsonObject json) {
        return new Order(
                CommandKind.parse(json.string("kind")),
                json.nonEmptyString("body"),
                json.optionalInteger("target_seq", 1),
                json.has("goal") ? GoalEdit.fromJson(json.object("goal")) : null,
                json.has("add") ? json.list("add", Person::fromJson) : List.of());
    }

    /** Whether it carries more than words. */
    public boolean isStructured() {
        return targetSeq != null || goal != null || !add.isEmpty();
    }

    /** Refuses an order that could not be recorded in this log. */
    public void check(LogSnapshot log) {
        if (body.isBlank()) {
            throw new RoomyxException("An owner command needs a body that says what is wanted.");
        }
        if (targetSeq != null && !log.isPitch(targetSeq)) {
            throw new RoomyxException(
                    "Seq " + targetSeq + " is not a pitch, and only a pitch can be a command's target.");
        }
        Roster roster = log.state().roster();
        if (goal != null) {
            requireKind(CommandKind.GOAL_EDIT, "change the goal");
            if (goal.isEmpty()) {
                throw new RoomyxException("The goal edit names no field to change.");
            }
            goal.applyTo(log.state().goal(), roster.size());
        }
        if (!add.isEmpty()) {
            requireKind(CommandKind.ADD_PARTICIPANT, "add participants");
            roster.checkAbsent(add);
        }
    }

    private void requireKind(CommandKind needed, String purpose) {
        if (kind != needed) {
            throw new RoomyxException("Only a command of kind " + needed.word() + " can " + purpose + ", and this is a "
                    + kind.word() + ".");
        }
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("kind", kind.word())
                .put("body", body)
                .put("target_seq", targetSeq)
                .put("goal", goal)
                .put("add", add.isEmpty() ? null : add);
    }
}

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
 * What the owner wants. Posting it to an {@link OwnerInbox} makes it an {@link OwnerCommand}.
 *
 * <p>An order may be words alone, which the dispatcher interprets, or may spell out its target or its change.
 *
 * @param kind what is ordered
 * @param body the instruction in words, which becomes the text of the message that records it
 * @param targetSeq the seq of the pitch that it is about, if any
 * @param goal for a goal edit, the fields to change, if they are spelt out
 * @param add for an addition of participants, the people to add; else empty
 */
public record Order(
        CommandKind kind,
        String body,
        @Nullable Long targetSeq,
        @Nullable GoalEdit goal,
        List<Person> add) implements ToJson {

    /** Returns an order that is only words. */
    public static Order of(CommandKind kind, String body) {
        return new Order(kind, body, null, null, List.of());
    }

    /**
     * Reads what {@link #toJson} wrote, and ignores other members.
     *
     * @throws RoomyxException if the kind is unknown, or a member is missing or has the wrong type
     */
    public static Order fromJson(JsonObject json) {
        return new Order(
                CommandKind.parse(json.string("kind")),
                json.nonEmptyString("body"),
                json.optionalInteger("target_seq", 1),
                json.has("goal") ? GoalEdit.fromJson(json.object("goal")) : null,
                json.has("add") ? json.list("add", Person::fromJson) : List.of());
    }

    /** Returns whether the order has a target, a goal edit or people to add, and so is more than words. */
    public boolean isStructured() {
        return targetSeq != null || goal != null || !add.isEmpty();
    }

    /**
     * Checks that the order could be recorded in this log.
     *
     * @throws RoomyxException if the body is blank, the target is no pitch, or the change is invalid or does not go
     *     with the kind
     */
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

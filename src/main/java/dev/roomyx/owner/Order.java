package dev.roomyx.owner;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.ReviewPlan;
import dev.roomyx.log.Roster;
import dev.roomyx.verdict.Standing;
import dev.roomyx.verdict.Verdict;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the owner wants. Posting it to an {@link OwnerInbox} makes it an {@link OwnerCommand}.
 *
 * <p>An order may be words alone, which the dispatcher interprets, or may spell out its target or its change.
 *
 * @param kind what is ordered
 * @param body the instruction in words, which becomes the text of the message that records it
 * @param targetSeq the seq of the pitch that it is about, if any. With {@code say} it may be any message.
 * @param goal for a goal edit, the fields to change, if they are spelt out
 * @param add for an addition of participants, the people to add; else empty
 * @param to for {@code say}, the participant who is spoken to; {@code null} for the whole room
 */
public record Order(
        CommandKind kind,
        String body,
        @Nullable Long targetSeq,
        @Nullable GoalEdit goal,
        List<Person> add,
        @Nullable String to)
        implements ToJson {
    private static final Set<CommandKind> KINDS_OF_THE_NPM_PACKAGE =
            Set.of(CommandKind.VETO, CommandKind.CONSTRAINT, CommandKind.ADD_PARTICIPANT, CommandKind.GOAL_EDIT);

    /** Creates an order that is addressed to nobody in particular. */
    public Order(CommandKind kind, String body, @Nullable Long targetSeq, @Nullable GoalEdit goal, List<Person> add) {
        this(kind, body, targetSeq, goal, add, null);
    }

    /**
     * Returns the given words, or the usual ones for a kind of order that needs none.
     *
     * @throws RoomyxException if there are none, and the kind needs them
     */
    public static String bodyOrDefault(CommandKind kind, @Nullable String body) {
        if (body != null) {
            return body;
        }
        return switch (kind) {
            case ACCEPT -> "Accepted.";
            case PAUSE -> "Paused.";
            case RESUME -> "Resumed.";
            case VETO, CONSTRAINT, ADD_PARTICIPANT, GOAL_EDIT, SAY ->
                throw new RoomyxException(
                        "A command of kind " + kind.word() + " needs a body that says what is wanted.");
        };
    }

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
                json.has("add") ? json.list("add", Person::fromJson) : List.of(),
                json.optionalString("to"));
    }

    /** Returns whether the order is more than words, or of a kind that the npm package lacks. */
    public boolean isStructured() {
        return targetSeq != null
                || goal != null
                || !add.isEmpty()
                || to != null
                || !KINDS_OF_THE_NPM_PACKAGE.contains(kind);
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
        if (kind == CommandKind.ACCEPT && ReviewPlan.of(log) != null) {
            throw new RoomyxException("A review has no winner to accept. A veto dismisses a finding.");
        }
        if (targetSeq != null) {
            checkTarget(log, targetSeq);
        } else if (kind == CommandKind.ACCEPT) {
            throw new RoomyxException("An accept needs a target: the seq of the candidate that is chosen.");
        }
        Roster roster = log.state().roster();
        if (to != null) {
            requireKind(CommandKind.SAY, "be addressed to one participant");
            roster.require(to);
        }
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

    private void checkTarget(LogSnapshot log, long target) {
        if (kind == CommandKind.SAY) {
            if (log.find(target) == null) {
                throw new RoomyxException("No message has the seq " + target + ".");
            }
            return;
        }
        Message message = log.preview(target);
        if (kind == CommandKind.VETO && message != null && message.does(Act.DROPPED)) {
            return;
        }
        if (!log.isPitch(target)) {
            throw new RoomyxException("Seq " + target + " is not a pitch, and only a pitch can be a command's target.");
        }
        if (kind == CommandKind.ACCEPT) {
            Standing status = requireNonNull(
                            Verdict.of(log.firstState(), log.after(0)).candidate(target))
                    .status();
            if (status.isRuledOut()) {
                throw new RoomyxException("#" + target + " is " + status.word() + ", so it cannot be accepted.");
            }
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
                .put("add", add.isEmpty() ? null : add)
                .put("to", to);
    }
}

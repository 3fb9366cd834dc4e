package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;

/** A change of a room's goal or roster, carried by the message that makes it. {@link RoomState#after} applies it. */
public sealed interface Change extends ToJson {

    /** Returns the only kind of message that may carry this change. */
    Kind kind();

    /**
     * Reads the {@code change} member of a message.
     *
     * @throws InvalidJsonException if it is neither a new goal nor a list of newcomers
     */
    static Change fromJson(JsonObject json) {
        return switch (json.string("type")) {
            case "goal_contract" -> new NewGoal(Goal.fromJson(json.object("goal_contract")));
            case "roster" -> new Newcomers(json.list("add", Person::fromJson));
            default -> throw new InvalidJsonException("the \"type\" of a change must be goal_contract or roster");
        };
    }

    /**
     * Replaces the whole goal. {@link GoalEdit#applyTo} makes the new goal from the current one.
     *
     * @param goal the goal from now on
     */
    record NewGoal(Goal goal) implements Change {

        @Override
        public Kind kind() {
            return Kind.GOAL_EDIT;
        }

        @Override
        public JsonObject toJson() {
            return new JsonObject().put("type", "goal_contract").put("goal_contract", goal);
        }
    }

    /**
     * Adds participants. Anyone whose id is on the roster already is skipped.
     *
     * @param people those who join, in order
     */
    record Newcomers(List<Person> people) implements Change {

        /**
         * Creates the change.
         *
         * @throws InvalidJsonException if there is nobody to add
         */
        public Newcomers {
            if (people.isEmpty()) {
                throw new InvalidJsonException("\"add\" must name at least one participant");
            }
        }

        @Override
        public Kind kind() {
            return Kind.ADD_PARTICIPANT;
        }

        @Override
        public JsonObject toJson() {
            return new JsonObject().put("type", "roster").put("add", people);
        }
    }
}

package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;

/** What an edit message does to the state of its room. */
public sealed interface Change extends ToJson {

    /** The only kind of message that may carry this change. */
    Kind kind();

    static Change fromJson(JsonObject json) {
        return switch (json.string("type")) {
            case "goal_contract" -> new NewGoal(Goal.fromJson(json.object("goal_contract")));
            case "roster" -> new Newcomers(json.list("add", Person::fromJson));
            default -> throw new InvalidJsonException("the \"type\" of a change must be goal_contract or roster");
        };
    }

    /** Replaces the whole goal. */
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

    /** Adds those who are not on the roster yet. */
    record Newcomers(List<Person> people) implements Change {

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

package dev.roomyx.mcp.tool;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Person;
import dev.roomyx.owner.Order;
import dev.roomyx.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arguments of the tools that post an owner command. */
public final class OrderArguments {
    public static final String BODY = "The instruction, in the owner's words. Only accept, pause and resume need none.";
    public static final String TARGET = "The seq of the pitch that it is about.";
    public static final String GOAL = "With goal_edit, only the fields to change: goal_statement, criteria, quorum,"
            + " threshold {pass_at_or_above, fail_below, max}.";
    public static final String ADD = "With add_participant, the people to add.";

    private static final Set<String> NUMBERS_OF_A_GOAL = Set.of("quorum", "pass_at_or_above", "fail_below", "max");

    private OrderArguments() {}

    /** Converts the arguments, and reports a failure to do so as a bad call. */
    public static Order toOrder(
            String kind,
            @Nullable String body,
            @Nullable Long targetSeq,
            @Nullable Map<String, Object> goal,
            @Nullable List<Person> add,
            @Nullable String to) {
        return ToolArguments.parse(() -> Order.fromJson(new JsonObject()
                .put("kind", kind)
                .put("body", Order.bodyOrDefault(CommandKind.parse(kind), body))
                .put("to", to)
                .put("target_seq", targetSeq)
                .put("goal", goal == null ? null : withNumbers(JsonObject.copyOf(goal)))
                .put(
                        "add",
                        add == null ? null : add.stream().map(Person::toJson).toList())));
    }

    /** The schema does not reach inside a goal, so the numbers that a model has written as strings are read here. */
    private static JsonObject withNumbers(JsonObject goal) {
        for (String key : List.copyOf(goal.keys())) {
            if (goal.get(key) instanceof JsonObject threshold) {
                withNumbers(threshold);
            } else if (goal.get(key) instanceof String text && NUMBERS_OF_A_GOAL.contains(key)) {
                goal.put(key, Numbers.parse(key, text));
            }
        }
        return goal;
    }
}

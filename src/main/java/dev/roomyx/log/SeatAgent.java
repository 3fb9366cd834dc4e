package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An agent that has played a seat.
 *
 * @param id the participant's id
 * @param agent the kind of agent with its model, as {@link Turn#agent} gives it
 * @param model the model alone, or {@code null} if the log does not say
 */
public record SeatAgent(
        String id, String name, String agent, @Nullable String model) implements ToJson {

    /** Returns a line such as {@code Seats: codex (Builder, Advocate), openai:qwen3 (Sceptic).}, or nothing if there are none. */
    public static String describe(List<SeatAgent> seats) {
        Map<String, List<String>> namesByAgent = new LinkedHashMap<>();
        for (SeatAgent seat : seats) {
            namesByAgent.computeIfAbsent(seat.agent, agent -> new ArrayList<>()).add(seat.name);
        }
        StringJoiner line = new StringJoiner(", ", "Seats: ", ".").setEmptyValue("");
        namesByAgent.forEach((agent, names) -> line.add(agent + " (" + String.join(", ", names) + ")"));
        return SafeText.line(line.toString());
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("id", id)
                .put("name", name)
                .put("agent", agent)
                .putNullable("model", model);
    }
}

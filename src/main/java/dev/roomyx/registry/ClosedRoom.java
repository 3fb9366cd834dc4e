package dev.roomyx.registry;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.SafeText;
import java.nio.file.Files;
import java.nio.file.Path;

/** One line of the history. The log itself is never copied. */
public record ClosedRoom(
        String id, String logPath, String startedAt, String closedAt, String goal, long participants, long messages)
        implements ToJson {

    static ClosedRoom fromJson(JsonObject json) {
        if (!json.string("type").equals("room")) {
            throw new InvalidJsonException("its \"type\" is not \"room\"");
        }
        return new ClosedRoom(
                json.nonEmptyString("id"),
                json.nonEmptyString("logPath"),
                json.string("startedAt"),
                json.string("closedAt"),
                json.string("goal"),
                json.integer("participants", 0),
                json.integer("messages", 0));
    }

    public boolean logExists() {
        return Files.exists(Path.of(logPath));
    }

    /** The goal on one line, for a list. */
    public String title() {
        return goal.isEmpty() ? "(goal unavailable)" : SafeText.line(goal);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("id", id)
                .put("logPath", logPath)
                .put("startedAt", startedAt)
                .put("closedAt", closedAt)
                .put("goal", goal)
                .put("participants", participants)
                .put("messages", messages);
    }
}

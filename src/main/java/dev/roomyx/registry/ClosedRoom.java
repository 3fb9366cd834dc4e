package dev.roomyx.registry;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.SafeText;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A room that is no longer served, as one line of the history holds it. The log itself is never copied.
 *
 * @param id the id that it had in the registry
 * @param logPath where its log was
 * @param startedAt when its server started, in ISO 8601
 * @param closedAt when it was moved to the history, in ISO 8601
 * @param goal the statement of its goal at that time; empty if the log could not be read
 * @param participants the size of its roster at that time
 * @param messages the number of its messages at that time
 */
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

    /** Returns whether there is still a file at the log's path. */
    public boolean logExists() {
        return Files.exists(Path.of(logPath));
    }

    /** Returns the goal on one line that is safe to print, or a placeholder if it is empty. */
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

package dev.roomyx.convene;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;

/**
 * A command that a convened room's process is to run. It goes by a file, since a command line is short and any user can read it.
 *
 * @param arguments an {@code ask} or {@code review} command line
 * @param stdin what that command reads from its stdin
 */
public record LaunchRequest(List<String> arguments, String stdin) implements ToJson {

    /** Reads what {@link #toJson} wrote. */
    public static LaunchRequest fromJson(JsonObject json) {
        return new LaunchRequest(json.strings("arguments"), json.string("stdin"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("arguments", arguments).put("stdin", stdin);
    }
}

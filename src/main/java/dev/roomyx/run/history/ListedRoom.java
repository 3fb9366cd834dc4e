package dev.roomyx.run.history;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.registry.ClosedRoom;
import dev.roomyx.run.RunState;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A room in the history or among the results of a search.
 *
 * @param closing when it started and closed. For a room that has not closed, that is when its log was last written to.
 * @param summary what its log says, or {@code null} if the log is gone
 * @param project the project in which it was asked, or {@code null} if that is not known
 */
public record ListedRoom(
        ClosedRoom closing,
        @Nullable RoomSummary summary,
        RunState state,
        @Nullable Path project) implements ToJson {

    @Override
    public JsonObject toJson() {
        JsonObject json =
                closing.toJson().put("state", state.word()).putNullable("project", Objects.toString(project, null));
        if (summary != null) {
            json.put("outcome", summary.outcome(state))
                    .put("title", summary.result().title())
                    .put("usage", summary.usage());
        }
        return json;
    }
}

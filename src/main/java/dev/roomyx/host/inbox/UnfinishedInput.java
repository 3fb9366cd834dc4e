package dev.roomyx.host.inbox;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.SafeText;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An input that is pending or parked, as the operator sees it.
 *
 * @param agent the name of the agent that it is for
 * @param error that of its last failure, or empty
 * @param acceptedAt absent for an input that an earlier release stored
 */
public record UnfinishedInput(
        long id,
        long agentId,
        String dispatcher,
        String agent,
        String source,
        String state,
        int deliveries,
        String body,
        String error,
        @Nullable String acceptedAt)
        implements ToJson {

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("id", id)
                .put("dispatcher", dispatcher)
                .put("agent", agent)
                .put("source", source)
                .put("state", state.toLowerCase(Locale.ROOT))
                .put("deliveries", deliveries)
                .put("accepted_at", acceptedAt)
                .put("text", SafeText.excerpt(body, 200))
                .put("error", error);
    }
}

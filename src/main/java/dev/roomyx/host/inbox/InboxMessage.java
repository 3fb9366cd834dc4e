package dev.roomyx.host.inbox;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.json.JsonObject;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something for an agent to read. The factories fix its source, so no caller chooses one.
 *
 * @param key makes accepting it twice harmless
 * @param answered whether a leader's turn on it is reported to its dispatcher
 */
public record InboxMessage(
        String source,
        JsonObject attributes,
        String body,
        @Nullable String key,
        boolean answered) {

    public static InboxMessage channel(String key, Map<String, String> attributes, String text) {
        return new InboxMessage("channel", JsonObject.copyOf(attributes), text, key, false);
    }

    /** Only the recipient's owner is owed an answer. */
    public static InboxMessage task(HostedAgent from, HostedAgent to, String prompt) {
        return new InboxMessage(
                "task",
                new JsonObject().put("from", from.name()),
                prompt,
                null,
                Objects.equals(to.ownerId(), from.id()));
    }

    /** The end of something that the agent started: a teammate's turn, a workflow or a room. */
    static InboxMessage completion(String kind, String from, String status, String text) {
        return new InboxMessage(
                "task-notification",
                new JsonObject().put("kind", kind).put("from", from).put("status", status),
                text,
                null,
                false);
    }

    public static InboxMessage cron(String job, @Nullable String title, String prompt) {
        return new InboxMessage("cron", new JsonObject().put("job_id", job).put("title", title), prompt, null, false);
    }

    public static InboxMessage system(String text) {
        return new InboxMessage("system", new JsonObject(), text, null, false);
    }
}

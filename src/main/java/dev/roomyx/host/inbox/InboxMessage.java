package dev.roomyx.host.inbox;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.json.JsonObject;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An input that is about to be stored for an agent. Use the factories, which set the source.
 *
 * @param source the name of the XML element in which the agent gets it
 * @param key if present, a later input with the same key is dropped
 * @param awaited whether the recipient's owner sent it. Only a turn on such an input makes a leader report.
 */
public record InboxMessage(
        String source,
        JsonObject attributes,
        String body,
        @Nullable String key,
        boolean awaited) {

    static final String OPERATOR = "the operator";

    /** What a person or a bot wrote in a chat. */
    public static InboxMessage channel(String key, Map<String, String> attributes, String text) {
        return new InboxMessage("channel", JsonObject.copyOf(attributes), text, key, false);
    }

    /** A prompt from another agent. It is awaited only if that is the recipient's owner. */
    public static InboxMessage task(HostedAgent from, HostedAgent to, String prompt) {
        return new InboxMessage(
                "task",
                new JsonObject().put("from", from.name()),
                prompt,
                null,
                Objects.equals(to.ownerId(), from.id()));
    }

    /** A prompt that the operator has sent to a teammate or a leader directly. */
    public static InboxMessage operatorTask(String prompt) {
        return new InboxMessage("task", new JsonObject().put("from", OPERATOR), prompt, null, false);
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

    /** The prompt of a cron job that has fired. */
    static InboxMessage cron(String job, @Nullable String title, String prompt) {
        return new InboxMessage("cron", new JsonObject().put("job_id", job).put("title", title), prompt, null, false);
    }

    /** Reminds an agent of a person's message to which it has not replied. The ids are attributes, since a channel chose them. */
    public static InboxMessage reminder(ChatMessage message) {
        JsonObject attributes = new JsonObject().put("chat_id", message.chat()).put("message_id", message.messageId());
        String text = "The person who wrote input " + message.id()
                + " has had no answer, because they see only what you send with the reply tool."
                + " Call it now, with this chat_id and message_id.";
        return new InboxMessage("system", attributes, text, null, false);
    }

    /** A notice from the host itself. */
    public static InboxMessage system(String text) {
        return new InboxMessage("system", new JsonObject(), text, null, false);
    }

    /** Whether a person wrote it in a chat to which a reply can go. */
    public boolean isFromPerson() {
        return source.equals("channel")
                && attributes.has("chat_id")
                && !attributes.text("sender_type").equals("bot");
    }
}

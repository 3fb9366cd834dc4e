package dev.roomyx.host.inbox;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Xml;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input as the {@code inbox} table holds it.
 *
 * @param attributes a JSON object
 * @param answered the column that holds {@link InboxMessage#awaited}
 * @param deliveries how often it has been submitted before
 * @param answeredWith is present if a reply to it has been sent
 */
public record StoredInboxMessage(
        long id,
        String source,
        String attributes,
        String body,
        boolean answered,
        int deliveries,
        int failures,
        @Nullable Long answeredWith) {

    /** The text that the agent gets: an XML element that is named after the source, with the body escaped inside it. */
    public String envelope() {
        JsonObject all = Json.parseObject(attributes).put("id", id);
        if (deliveries > 0) {
            all.put("redelivered", true).put("replied", answeredWith != null ? true : null);
        }
        List<@Nullable Object> namesAndValues = new ArrayList<>();
        for (String name : all.keys()) {
            // A channel chooses these names, and only values are escaped.
            if (name.matches("[a-z_]+")) {
                namesAndValues.add(name);
                namesAndValues.add(all.get(name));
            }
        }
        return Xml.element(source, Xml.escape(body), namesAndValues.toArray());
    }

    /** Where it came from, in a few words, such as {@code chat main} or {@code task from desk}. */
    public String origin() {
        JsonObject all = Json.parseObject(attributes);
        if (source.equals("channel")) {
            return "chat " + all.text("chat_id");
        }
        return all.has("from") ? source + " from " + all.text("from") : source;
    }

    /** Whether another agent or a bot wrote it, as a task, a message or a report. */
    public boolean isFromAgent() {
        JsonObject all = Json.parseObject(attributes);
        return switch (source) {
            case "task" -> !all.text("from").equals(InboxMessage.OPERATOR);
            case "task-notification" -> true;
            case "channel" -> all.text("sender_type").equals("bot");
            default -> false;
        };
    }
}

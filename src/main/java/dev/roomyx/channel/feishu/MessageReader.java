package dev.roomyx.channel.feishu;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.roomyx.channel.support.AttachmentDownloader;
import dev.roomyx.channel.support.DurableQueue;
import dev.roomyx.channel.support.ServiceUnavailableException;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.SafeText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads one incoming message, and the message that it quotes, as text. It fetches what the event leaves out, and saves
 * the attachments. What cannot be fetched is named in the text, with the reason. Feishu may refuse the files of
 * forwarded messages, and a card's images are not downloaded.
 */
final class MessageReader {
    private final FeishuApi api;
    private final AttachmentDownloader downloads;
    private final Map<String, String> names = new HashMap<>();

    /**
     * A quoted message.
     *
     * @param worthRetrying whether Feishu was unavailable, so that a later attempt may read more
     */
    record Quote(String text, boolean worthRetrying) {}

    MessageReader(FeishuApi api, AttachmentDownloader downloads) {
        this.api = api;
        this.downloads = downloads;
    }

    /** The text of the message in an event. A card that cannot be fetched is read from the event's summary of it. */
    String textOf(MessageContent content) {
        if (content.isBundle()) {
            return DurableQueue.attempt(() -> fetch(content.messageId()), MessageReader::unreadable);
        }
        if (content.isCard()) {
            return DurableQueue.attempt(() -> fetch(content.messageId()), reason -> content.text(this::save));
        }
        return content.text(this::save);
    }

    /** Fetches a message, and puts {@code >} before each of its lines. */
    Quote quote(String messageId) {
        try {
            return new Quote(indent(fetch(messageId)), downloads.foundServiceUnavailable());
        } catch (RoomyxException e) {
            DurableQueue.rethrowIfInterrupted(e);
            return new Quote(indent(unreadable(e.getMessage())), e instanceof ServiceUnavailableException);
        }
    }

    private String save(FeishuAttachment file) {
        return downloads.save(file.type(), file.name(), maxBytes -> api.download(file, maxBytes));
    }

    private static String unreadable(String reason) {
        return "[a message that could not be read: " + reason + "]";
    }

    private static String indent(String text) {
        return text.lines().map(line -> "> " + line).collect(joining("\n"));
    }

    /** Feishu lists the messages of a bundle, and of the bundles in it, flat. Each names the bundle that holds it. */
    private String fetch(String messageId) {
        JsonObject message = null;
        Map<String, List<JsonObject>> bundles = new HashMap<>();
        for (JsonObject item : api.fetch(messageId)) {
            if (item.text("message_id").equals(messageId)) {
                message = item;
            } else {
                String upper = item.text("upper_message_id");
                bundles.computeIfAbsent(upper.isEmpty() ? messageId : upper, id -> new ArrayList<>())
                        .add(item);
            }
        }
        if (message == null) {
            throw new RoomyxException("Feishu did not return it.");
        }
        return render(message, messageId, bundles);
    }

    private String render(JsonObject item, String fetchedId, Map<String, List<JsonObject>> bundles) {
        MessageContent content = MessageContent.fetched(item, fetchedId);
        if (!content.isBundle()) {
            return content.text(this::save);
        }
        List<String> lines = new ArrayList<>(List.of("[forwarded messages]"));
        // Each bundle is removed as it is read, so that one that claims to hold itself comes to an end.
        List<JsonObject> forwarded = requireNonNullElse(bundles.remove(item.text("message_id")), List.of());
        for (JsonObject message : forwarded) {
            String text = render(message, fetchedId, bundles);
            if (message.get("sender") instanceof JsonObject sender) {
                lines.add(describe(sender) + timeOf(message) + ":");
                lines.add(indent(text));
            } else {
                lines.add(text);
            }
        }
        return String.join("\n", lines);
    }

    private String describe(JsonObject sender) {
        String id = sender.text("id");
        String name = switch (sender.text("sender_type")) {
            case "user" -> id.isEmpty() ? "" : names.computeIfAbsent(id, api::nameOf);
            case "app", "bot" -> "A bot";
            default -> "";
        };
        String known = name.isEmpty() ? "Someone" : SafeText.line(name);
        return id.isEmpty() ? known : known + " (" + id + ")";
    }

    private static String timeOf(JsonObject message) {
        String millis = message.text("create_time");
        return millis.matches("\\d{1,15}") ? " at " + Instant.ofEpochSecond(Long.parseLong(millis) / 1000) : "";
    }
}

package dev.roomyx.channel.feishu;

import dev.roomyx.channel.feishu.access.AccessFile;
import dev.roomyx.channel.feishu.access.Pairing;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Posts the card by which the app's owner approves a pairing request, and answers a click on it. */
record PairingCards(FeishuApi api, AccessFile access, Consumer<String> log) {
    private static final String CODE = "pairing_code";

    /** In a group the card goes there. Nobody else sees a stranger's direct chat, so then it goes to the owner, if that can be done. */
    void post(FeishuMessage message, String code) {
        String name = api.nameOf(message.senderId());
        JsonObject card = card(
                (name.isEmpty() ? "Someone" : name) + " (" + message.senderId()
                        + ") asks to talk to this bot. Within an hour, its owner can approve that here, or its operator with `roomyx host access approve` and the code "
                        + code + ".",
                new JsonObject()
                        .put("tag", "action")
                        .put(
                                "actions",
                                List.of(new JsonObject()
                                        .put("tag", "button")
                                        .put("type", "primary")
                                        .put("text", plain("Approve"))
                                        .put("value", new JsonObject().put(CODE, code)))));
        if (!message.inGroup()
                && DurableQueue.attempt(() -> sendToOwner(card, code, message.senderId()), reason -> false)) {
            api.send(
                    message.replyAddress(),
                    "text",
                    new JsonObject()
                            .put(
                                    "text",
                                    "This bot's owner has been asked to admit you (code " + code
                                            + "). Once they have, send your message again."),
                    "note-" + code);
        } else {
            api.send(
                    FeishuApi.Address.chat(message.chatId(), message.threadId().isEmpty() ? null : message.id()),
                    "interactive",
                    card,
                    "card-" + code);
        }
    }

    private boolean sendToOwner(JsonObject card, String code, String senderId) {
        List<String> owners = api.owners();
        if (owners.isEmpty() || owners.contains(senderId)) {
            return false;
        }
        api.send(FeishuApi.Address.person(owners.get(0)), "interactive", card, "owner-" + code);
        return true;
    }

    /** The answer to a {@code card.action.trigger}; empty for a card that is not ours. */
    JsonObject click(JsonObject event) {
        if (!(event.object("action").get("value") instanceof JsonObject value) || !value.has(CODE)) {
            return new JsonObject();
        }
        String clicker = event.object("operator").text("open_id");
        try {
            if (!api.owners().contains(clicker)) {
                return toast("error", "Only this app's owner or creator can approve.");
            }
            Pairing request = access.find(value.text(CODE)).orElse(null);
            if (request == null) {
                return toast("info", "This request has lapsed, or was decided already.");
            }
            access.approve(request.senderId());
            log.accept(clicker + " approved " + request.senderId());
            return toast("success", "Approved.")
                    .put(
                            "card",
                            new JsonObject()
                                    .put("type", "raw")
                                    .put(
                                            "data",
                                            card(request.senderId()
                                                    + " is approved, and can send their message again.")));
        } catch (RoomyxException e) {
            log.accept("could not take an approval: " + e.getMessage());
            return toast("error", "That did not work. The host's log says why.");
        }
    }

    private static JsonObject card(String text, JsonObject... more) {
        return new JsonObject()
                .put("config", new JsonObject().put("update_multi", true))
                .put("header", new JsonObject().put("title", plain("Pairing request")))
                .put(
                        "elements",
                        Stream.concat(
                                        Stream.of(new JsonObject()
                                                .put("tag", "div")
                                                .put("text", plain(text))),
                                        Stream.of(more))
                                .toList());
    }

    /** Not Markdown, so that a stranger's name stays text. */
    private static JsonObject plain(String text) {
        return new JsonObject().put("tag", "plain_text").put("content", text);
    }

    private static JsonObject toast(String type, String text) {
        return new JsonObject().put("toast", new JsonObject().put("type", type).put("content", text));
    }
}

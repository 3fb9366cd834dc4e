package dev.roomyx.channel.feishu;

import dev.roomyx.channel.feishu.access.AccessRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises the commands that the host executes itself when they are the whole text of a person's message. */
final class ChatCommands {
    static final String NEW = "/new";

    private static final Set<String> ALL = Set.of("/stop", NEW, "/status", "/usage");

    private ChatCommands() {}

    /** The command that a person's message holds beside mentions of our bot, or {@code null} if it is anything else. */
    static @Nullable String commandIn(FeishuMessage message, String ownBotId) {
        String text = message.content().typedTextWithout(ownBotId);
        return message.sender() == AccessRequest.Sender.PERSON && ALL.contains(text) ? text : null;
    }
}

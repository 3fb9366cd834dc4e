package dev.roomyx.channel.local;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.ChannelHost;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.ToolArguments;
import dev.roomyx.mcp.ToolResults;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpToolParam;

/** Carries the operator's messages in, and keeps the replies. */
public final class LocalChannel implements Channel {
    private final ChannelHost host;

    LocalChannel(ChannelHost host) {
        this.host = host;
    }

    /** Returns false for a message that was accepted before. */
    public boolean receive(String messageId, String chat, String text) {
        Map<String, String> attributes = new LinkedHashMap<>();
        attributes.put("source", "local");
        attributes.put("chat_id", chat);
        attributes.put("message_id", messageId);
        return host.deliver(messageId, attributes, text);
    }

    @McpTool(name = "reply", description = "Sends text to a chat. Nothing else that you write reaches the person.")
    public CallToolResult reply(
            @McpToolParam(description = "The chat_id of the message that you answer.") String chat_id,
            @McpToolParam(description = "The reply.") String text) {
        return ToolResults.answer(() -> {
            host.keepReply(ToolArguments.nonEmpty("chat_id", chat_id), ToolArguments.nonEmpty("text", text));
            return new JsonObject().put("chat_id", chat_id).put("status", "sent");
        });
    }

    @Override
    public List<Object> tools() {
        return List.of(this);
    }

    @Override
    public void close() {}
}

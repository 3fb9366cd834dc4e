package dev.roomyx.host.chat;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.mcp.tool.ToolArguments;
import dev.roomyx.mcp.tool.ToolResults;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;

/** The one {@code reply} tool of a dispatcher, however many channels it has. A parameter's name is the argument's name on the wire. */
public final class ReplyTool {
    private final ReplyService replies;

    ReplyTool(ReplyService replies) {
        this.replies = replies;
    }

    @McpTool(
            name = "reply",
            title = "Reply to a chat",
            description = "Sends text to a chat. Nothing else that you write reaches the person.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = true))
    public CallToolResult reply(
            McpTransportContext context,
            @McpToolParam(description = "The chat_id of the message that you answer.") String chat_id,
            @McpToolParam(description = "The reply, in Markdown.") String text,
            @McpToolParam(
                            required = false,
                            description = "The message_id that you answer. Pass it to stay in that message's thread.")
                    @Nullable
                    String message_id) {
        HostedAgent agent = ToolArguments.caller(context, HostedAgent.class);
        return ToolResults.answer(() -> replies.reply(
                agent, ToolArguments.nonEmpty("chat_id", chat_id), ToolArguments.nonEmpty("text", text), message_id));
    }
}

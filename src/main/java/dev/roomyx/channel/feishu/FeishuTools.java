package dev.roomyx.channel.feishu;

import static dev.roomyx.mcp.tool.ToolResults.answer;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.tool.ToolArguments;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;

/**
 * The tools that a Feishu channel offers beside {@code reply}. None of them changes who may speak to the bot. A
 * parameter's name is the argument's name on the wire.
 */
public final class FeishuTools {
    private static final String CHAT = "A group's chat_id.";
    private static final String THREAD = "A topic's thread_id. Default: the whole group.";

    private final FeishuApi api;
    private final ChannelHost host;
    private final ChatBots bots;
    private final ChatBindings bindings;

    FeishuTools(FeishuApi api, ChannelHost host, ChatBots bots, ChatBindings bindings) {
        this.api = api;
        this.host = host;
        this.bots = bots;
        this.bindings = bindings;
    }

    @McpTool(
            name = "react",
            title = "React to a message",
            description = "Adds a reaction to a Feishu message.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = true))
    public CallToolResult react(
            @McpToolParam(description = "The message.") String message_id,
            @McpToolParam(description = "Feishu's name for it, such as OK, THUMBSUP, DONE or OnIt.") String emoji) {
        return answer(() -> {
            api.react(message_id, ToolArguments.nonEmpty("emoji", emoji));
            host.markAnswered(message_id);
            return new JsonObject().put("message_id", message_id).put("emoji", emoji);
        });
    }

    @McpTool(
            name = "list_chat_bots",
            title = "List a group's bots",
            description =
                    "The other bots in a Feishu group. Only those that were introduced are heard. To mention one in a reply, write <at user_id=\"its open_id\"></at>.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult bots(@McpToolParam(description = CHAT) String chat_id) {
        return answer(() -> new JsonObject().put("bots", bots.list(chat_id)));
    }

    @McpTool(
            name = "bind_channel",
            title = "Route a group to a team",
            description =
                    "Routes a Feishu group, or one of its topics, to a team's leader. Direct chats always go to the dispatcher.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult bind(
            McpTransportContext context,
            @McpToolParam(description = CHAT) String chat_id,
            @McpToolParam(description = "The team.") String team_name,
            @McpToolParam(required = false, description = THREAD) @Nullable String thread_id) {
        return answer(() -> bindings.bind(
                host.teamOf(context),
                ToolArguments.nonEmpty("chat_id", chat_id),
                requireNonNullElse(thread_id, ""),
                team_name));
    }

    @McpTool(
            name = "unbind_channel",
            title = "Stop routing a group to a team",
            description = "Ends a binding.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult unbind(
            McpTransportContext context,
            @McpToolParam(description = CHAT) String chat_id,
            @McpToolParam(required = false, description = THREAD) @Nullable String thread_id) {
        return answer(() -> new JsonObject()
                .put("unbound", bindings.unbind(host.teamOf(context), chat_id, requireNonNullElse(thread_id, ""))));
    }

    @McpTool(
            name = "list_bindings",
            title = "List the routed groups",
            description = "The groups and topics that are routed to teams; for a leader, to its own.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult list(McpTransportContext context) {
        return answer(() -> new JsonObject().put("bindings", bindings.list(host.teamOf(context))));
    }
}

package dev.roomyx.host;

import static dev.roomyx.tool.ToolResults.answer;

import dev.roomyx.channel.local.LocalChannel;
import dev.roomyx.host.chat.ChannelRegistry;
import dev.roomyx.host.chat.LocalReplyRepository;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.tool.ToolArguments;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;

/** The tools that the {@code roomyx host} commands call. They need the operator's token, which no agent has. */
final class OperatorTools {
    private final DispatcherService dispatchers;
    private final ChannelRegistry channels;
    private final AgentInbox inbox;
    private final LocalReplyRepository replies;
    private final LongPollLimiter waiting;

    OperatorTools(
            DispatcherService dispatchers,
            ChannelRegistry channels,
            AgentInbox inbox,
            LocalReplyRepository replies,
            LongPollLimiter waiting) {
        this.dispatchers = dispatchers;
        this.channels = channels;
        this.inbox = inbox;
        this.replies = replies;
        this.waiting = waiting;
    }

    @McpTool(
            name = "status",
            title = "Read the host's status",
            description = "What runs, what waits and what failed.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult status() {
        return answer(dispatchers::status);
    }

    @McpTool(
            name = "start",
            title = "Start a dispatcher",
            description = "Starts a dispatcher, and retries its parked inputs.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    public CallToolResult start(String dispatcher) {
        return answer(() -> dispatchers.start(dispatcher));
    }

    @McpTool(
            name = "stop",
            title = "Stop a dispatcher",
            description = "Stops a dispatcher and all under it.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult stop(String dispatcher) {
        return answer(() -> dispatchers.stop(dispatcher));
    }

    @McpTool(
            name = "send",
            title = "Send a local message",
            description = "Submits a message on the local channel.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    public CallToolResult send(String dispatcher, String chat_id, String message_id, String text) {
        return answer(() -> {
            LocalChannel channel = channels.localOf(dispatchers.get(dispatcher).name(), chat_id);
            boolean isNew = channel.receive(message_id, chat_id, text);
            return new JsonObject().put("new", isNew).put("running", dispatchers.isRunning(dispatcher));
        });
    }

    @McpTool(
            name = "replies",
            title = "Wait for replies",
            description = "The unread replies to a chat, as soon as there is one.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult replies(String dispatcher, String chat_id, long timeout_ms) {
        return answer(() -> waiting.admit(() -> {
            boolean busy = inbox.countPending(dispatchers.get(dispatcher)) > 0;
            return new JsonObject()
                    .put("busy", busy)
                    .put("replies", replies.await(dispatcher, chat_id, ToolArguments.timeout(timeout_ms)));
        }));
    }

    @McpTool(
            name = "mark_read",
            title = "Mark a reply as read",
            description = "Forgets a reply that has been shown.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult markRead(long id) {
        return answer(() -> {
            replies.markRead(id);
            return new JsonObject();
        });
    }
}

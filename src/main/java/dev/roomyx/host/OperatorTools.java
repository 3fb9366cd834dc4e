package dev.roomyx.host;

import static dev.roomyx.mcp.ToolResults.answer;

import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.ToolArguments;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.springframework.ai.mcp.annotation.McpTool;

/** What the {@code roomyx host} commands call. No agent's token reaches it. */
final class OperatorTools {
    private final Host host;
    private final LongPollLimiter waiting;

    OperatorTools(Host host, LongPollLimiter waiting) {
        this.host = host;
        this.waiting = waiting;
    }

    @McpTool(name = "status", description = "What runs, what waits and what failed.")
    public CallToolResult status() {
        return answer(host::status);
    }

    @McpTool(name = "start", description = "Starts a dispatcher, and retries its parked inputs.")
    public CallToolResult start(String dispatcher) {
        return answer(() -> host.start(dispatcher));
    }

    @McpTool(name = "stop", description = "Stops a dispatcher and all under it.")
    public CallToolResult stop(String dispatcher) {
        return answer(() -> host.stop(dispatcher));
    }

    @McpTool(name = "send", description = "Submits a message on the local channel.")
    public CallToolResult send(String dispatcher, String chat_id, String message_id, String text) {
        return answer(() -> new JsonObject()
                .put(
                        "new",
                        host.channels()
                                .localOf(host.config().dispatcher(dispatcher).id(), chat_id)
                                .receive(message_id, chat_id, text))
                .put("running", host.services().supervisor().isRunning(dispatcher)));
    }

    @McpTool(name = "replies", description = "The unread replies to a chat, as soon as there is one.")
    public CallToolResult replies(String dispatcher, String chat_id, long timeout_ms) {
        return answer(() -> waiting.admit(() -> {
            boolean busy = host.services().inbox().countPending(host.dispatcher(dispatcher)) > 0;
            return new JsonObject()
                    .put("busy", busy)
                    .put(
                            "replies",
                            host.services().replies().await(dispatcher, chat_id, ToolArguments.timeout(timeout_ms)));
        }));
    }

    @McpTool(name = "mark_read", description = "Forgets a reply that has been shown.")
    public CallToolResult markRead(long id) {
        return answer(() -> {
            host.services().replies().markRead(id);
            return new JsonObject();
        });
    }
}

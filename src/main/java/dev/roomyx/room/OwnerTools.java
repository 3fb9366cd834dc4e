package dev.roomyx.room;

import static dev.roomyx.mcp.tool.ToolArguments.nonEmpty;
import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.json.Json;
import dev.roomyx.log.Person;
import dev.roomyx.mcp.tool.OrderArguments;
import dev.roomyx.mcp.tool.ToolArguments;
import dev.roomyx.owner.Acknowledged;
import dev.roomyx.owner.OwnerInbox;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpResource;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;

/** The tools of the owner queue. A parameter's name is the argument's name on the wire. */
final class OwnerTools {
    private final OwnerInbox inbox;

    OwnerTools(OwnerInbox inbox) {
        this.inbox = inbox;
    }

    @McpTool(
            name = "room.post_owner_command",
            title = "Post an owner command",
            description =
                    "Queues an instruction of the room's owner for the dispatcher. Only for what the owner has said.",
            annotations = @McpAnnotations(destructiveHint = false, openWorldHint = false))
    public CallToolResult post(
            @McpToolParam(description = ToolArguments.COMMAND_KINDS) String kind,
            @McpToolParam(required = false, description = OrderArguments.BODY) @Nullable String body,
            @McpToolParam(required = false, description = OrderArguments.TARGET) @Nullable Long target_seq,
            @McpToolParam(required = false, description = OrderArguments.GOAL) @Nullable Map<String, Object> goal,
            @McpToolParam(required = false, description = OrderArguments.ADD) @Nullable List<Person> add,
            @McpToolParam(required = false, description = ToolArguments.ADDRESSEE) @Nullable String to) {
        return answer(() -> inbox.post(OrderArguments.toOrder(kind, body, target_seq, goal, add, to)));
    }

    @McpTool(
            name = "room.get_pending_owner_commands",
            title = "List pending owner commands",
            description = "The owner commands that are not acknowledged yet, oldest first.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult pending() {
        return answer(inbox::pending);
    }

    @McpTool(
            name = "room.ack_owner_command",
            title = "Acknowledge an owner command",
            description = "Removes an owner command from the queue, once the dispatcher has acted on it.",
            annotations = @McpAnnotations(idempotentHint = true, openWorldHint = false))
    public CallToolResult ack(@McpToolParam(description = "The command's id.") String id) {
        return answer(() -> {
            inbox.ack(nonEmpty("id", id));
            return new Acknowledged(id, null);
        });
    }

    @McpResource(
            uri = "room://owner-queue",
            name = "owner-queue",
            description = "The pending owner commands.",
            mimeType = "application/json")
    public String queue() {
        return Json.compact(inbox.pending());
    }
}

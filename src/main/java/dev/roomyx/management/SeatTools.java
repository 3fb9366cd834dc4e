package dev.roomyx.management;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.mcp.tool.ToolArguments;
import dev.roomyx.run.OutsideSeatClient;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import tools.jackson.databind.json.JsonMapper;

/** The tools with which an agent plays an outside seat. A parameter's name is the argument's name on the wire. */
final class SeatTools {
    private static final String SEAT = "Your seat's id.";

    private final ProjectRooms rooms;
    private final LongPollLimiter waiting;

    SeatTools(ProjectRooms rooms, LongPollLimiter waiting) {
        this.rooms = rooms;
        this.waiting = waiting;
    }

    @McpTool(
            name = "roomyx.seat.next",
            title = "Wait for your turn",
            description =
                    "For a seat that a room has left to you. Returns the turn with its prompt, or turn null. Call it again until ended is true.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult next(
            @McpToolParam(description = RoomReadTools.ROOM_ID) String room_id,
            @McpToolParam(description = SEAT) String agent_id,
            @McpToolParam(required = false, description = ToolArguments.TIMEOUT) @Nullable Long timeout_ms) {
        return answer(() -> waiting.admit(
                () -> new OutsideSeatClient(rooms.require(room_id), agent_id).next(ToolArguments.timeout(timeout_ms))));
    }

    @McpTool(
            name = "roomyx.seat.reply",
            title = "Answer your turn",
            description = "Hands in your reply. A faulty one is refused with the reason, and can be sent again.",
            annotations = @McpAnnotations(destructiveHint = false, idempotentHint = true, openWorldHint = false))
    public CallToolResult reply(
            @McpToolParam(description = RoomReadTools.ROOM_ID) String room_id,
            @McpToolParam(description = SEAT) String agent_id,
            @McpToolParam(description = "The turn, from seat.next.") String turn,
            @McpToolParam(description = "{\"messages\": [...]}, in the turn's schema.") Map<String, Object> reply) {
        return answer(() -> new OutsideSeatClient(rooms.require(room_id), agent_id)
                .reply(turn, JsonMapper.shared().writeValueAsString(reply)));
    }
}

package dev.roomyx.management;

import static dev.roomyx.mcp.tool.ToolArguments.AGENT_ID;
import static dev.roomyx.mcp.tool.ToolArguments.LIMIT;
import static dev.roomyx.mcp.tool.ToolArguments.MAX_CHARS;
import static dev.roomyx.mcp.tool.ToolArguments.SINCE_SEQ;
import static dev.roomyx.mcp.tool.ToolArguments.TIMEOUT;
import static dev.roomyx.mcp.tool.ToolArguments.atLeastZero;
import static dev.roomyx.mcp.tool.ToolArguments.bounds;
import static dev.roomyx.mcp.tool.ToolArguments.nonEmpty;
import static dev.roomyx.mcp.tool.ToolArguments.seq;
import static dev.roomyx.mcp.tool.ToolArguments.timeout;
import static dev.roomyx.mcp.tool.ToolResults.answer;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.mcp.LongPollLimiter;
import dev.roomyx.query.PageLimits;
import dev.roomyx.query.WaitRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;

/** A room server's read tools, for any room by its id. A parameter's name is the argument's name on the wire. */
final class RoomReadTools {
    static final String ROOM_ID = "A room's id, or last.";

    /** Agent clients cut longer results. */
    private static final long PAGE_CHARS = 10_000;

    private final ProjectRooms rooms;
    private final LongPollLimiter waiting;

    RoomReadTools(ProjectRooms rooms, LongPollLimiter waiting) {
        this.rooms = rooms;
        this.waiting = waiting;
    }

    private static PageLimits page(@Nullable Long limit, @Nullable Long maxChars) {
        return bounds(limit, requireNonNullElse(maxChars, PAGE_CHARS));
    }

    @McpTool(
            name = "roomyx.room.state",
            title = "Read a room's state",
            description = "A room's goal, roster, last seq, and counts of messages and pending owner commands.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult state(@McpToolParam(description = ROOM_ID) String room_id) {
        return answer(() -> rooms.require(room_id).status());
    }

    @McpTool(
            name = "roomyx.room.transcript",
            title = "Read a room's transcript",
            description =
                    "A room's messages, 10,000 characters to a page. While has_more is true, continue from next_seq.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult transcript(
            @McpToolParam(description = ROOM_ID) String room_id,
            @McpToolParam(required = false, description = SINCE_SEQ) @Nullable Long since_seq,
            @McpToolParam(required = false, description = LIMIT) @Nullable Long limit,
            @McpToolParam(required = false, description = MAX_CHARS) @Nullable Long max_chars) {
        return answer(() ->
                rooms.require(room_id).transcript(seq(requireNonNullElse(since_seq, 0L)), page(limit, max_chars)));
    }

    @McpTool(
            name = "roomyx.room.delta",
            title = "Read what a participant has not seen",
            description = "What others have said that a participant has not seen, 10,000 characters to a page.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult delta(
            @McpToolParam(description = ROOM_ID) String room_id,
            @McpToolParam(description = AGENT_ID) String agent_id,
            @McpToolParam(required = false, description = "Overrides the participant's own cursor.") @Nullable
                    Long since_seq,
            @McpToolParam(required = false, description = LIMIT) @Nullable Long limit,
            @McpToolParam(required = false, description = MAX_CHARS) @Nullable Long max_chars) {
        return answer(() -> rooms.require(room_id)
                .delta(nonEmpty("agent_id", agent_id), atLeastZero("since_seq", since_seq), page(limit, max_chars)));
    }

    @McpTool(
            name = "roomyx.room.wait",
            title = "Wait for a message",
            description = "Returns as soon as a room has a message after since_seq, or when the time is up.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult await(
            @McpToolParam(description = ROOM_ID) String room_id,
            @McpToolParam(description = SINCE_SEQ) long since_seq,
            @McpToolParam(required = false, description = "Ignore this participant's own messages.") @Nullable
                    String agent_id,
            @McpToolParam(required = false, description = "Also return when an owner command is pending.") @Nullable
                    Boolean commands,
            @McpToolParam(required = false, description = TIMEOUT) @Nullable Long timeout_ms,
            @McpToolParam(required = false, description = MAX_CHARS) @Nullable Long max_chars) {
        return answer(() -> {
            WaitRequest wait = new WaitRequest(
                    seq(since_seq),
                    agent_id,
                    Boolean.TRUE.equals(commands),
                    timeout(timeout_ms),
                    page(null, max_chars));
            return waiting.admit(() -> rooms.require(room_id).await(wait));
        });
    }

    @McpTool(
            name = "roomyx.room.verdict",
            title = "Compute a room's verdict",
            description = "Whether a room's goal is met, and each candidate's status, scores and votes.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult verdict(@McpToolParam(description = ROOM_ID) String room_id) {
        return answer(() -> rooms.require(room_id).verdict());
    }
}

package dev.roomyx.room;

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
import dev.roomyx.mcp.client.RoomClient;
import dev.roomyx.query.PageLimits;
import dev.roomyx.query.WaitRequest;
import dev.roomyx.run.RoomResult;
import dev.roomyx.workspace.Room;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpResource;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;

/** The tools that read a room. A parameter's name is the argument's name on the wire. */
final class RoomTools {
    private final Room room;
    private final LongPollLimiter waiting;

    RoomTools(Room room, LongPollLimiter waiting) {
        this.room = room;
        this.waiting = waiting;
    }

    @McpTool(
            name = "room.get_state",
            title = "Read the room's state",
            description =
                    "The goal and roster after all edits, the last seq, and counts of messages and pending owner commands.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult state() {
        return answer(room::status);
    }

    @McpTool(
            name = "room.get_transcript",
            title = "Read the transcript",
            description =
                    "Messages after a seq, 200 to a page by default. While has_more is true, continue from next_seq.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult transcript(
            @McpToolParam(description = SINCE_SEQ) long since_seq,
            @McpToolParam(required = false, description = LIMIT) @Nullable Long limit,
            @McpToolParam(required = false, description = MAX_CHARS) @Nullable Long max_chars) {
        return answer(() -> room.transcript(seq(since_seq), bounds(limit, max_chars)));
    }

    @McpTool(
            name = "room.get_agent_detail",
            title = "Read a participant's messages",
            description = "One participant and the messages that they wrote.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult agentDetail(
            @McpToolParam(description = AGENT_ID) String agent_id,
            @McpToolParam(required = false, description = SINCE_SEQ) @Nullable Long since_seq,
            @McpToolParam(required = false, description = LIMIT) @Nullable Long limit,
            @McpToolParam(required = false, description = MAX_CHARS) @Nullable Long max_chars) {
        return answer(() -> room.messagesOf(
                nonEmpty("agent_id", agent_id), seq(requireNonNullElse(since_seq, 0L)), bounds(limit, max_chars)));
    }

    @McpTool(
            name = "room.get_delta_for",
            title = "Read what a participant has not seen",
            description =
                    "What others have said that a participant has not seen. Append their reply with next_seq as its seen.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult delta(
            @McpToolParam(description = AGENT_ID) String agent_id,
            @McpToolParam(required = false, description = "Overrides the participant's own cursor.") @Nullable
                    Long since_seq,
            @McpToolParam(required = false, description = LIMIT) @Nullable Long limit,
            @McpToolParam(required = false, description = MAX_CHARS) @Nullable Long max_chars) {
        return answer(() -> room.delta(
                nonEmpty("agent_id", agent_id), atLeastZero("since_seq", since_seq), bounds(limit, max_chars)));
    }

    @McpTool(
            name = "room.wait",
            title = "Wait for a message",
            description = "Returns as soon as there is a message after since_seq, or when the time is up.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult await(
            @McpToolParam(description = SINCE_SEQ) long since_seq,
            @McpToolParam(required = false, description = "Ignore this participant's own messages.") @Nullable
                    String agent_id,
            @McpToolParam(required = false, description = "Also return when an owner command is pending.") @Nullable
                    Boolean commands,
            @McpToolParam(required = false, description = TIMEOUT) @Nullable Long timeout_ms) {
        return answer(() -> waiting.admit(() -> room.await(new WaitRequest(
                seq(since_seq), agent_id, Boolean.TRUE.equals(commands), timeout(timeout_ms), PageLimits.NONE))));
    }

    @McpResource(
            uri = RoomClient.ANSWER_RESOURCE,
            name = "answer",
            description = "The room's answer as it stands.",
            mimeType = "text/markdown")
    public String answerAsMarkdown() {
        return RoomResult.of(room.log()).markdown();
    }

    @McpTool(
            name = "room.get_verdict",
            title = "Compute the verdict",
            description =
                    "Whether the goal is met, and each candidate's status, scores and votes, computed from the log.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult verdict() {
        return answer(room::verdict);
    }
}

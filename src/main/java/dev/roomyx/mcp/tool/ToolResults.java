package dev.roomyx.mcp.tool;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.function.Supplier;

/** Results as the npm package gives them: compact JSON as text, or a failure in plain words. */
public final class ToolResults {
    /** How the text of a failure begins when the call itself was wrong. */
    public static final String BAD_CALL = "MCP error -32602: ";

    private ToolResults() {}

    /** Runs a tool's work. A {@link RoomyxException} becomes a failure that holds its message. */
    public static CallToolResult answer(Supplier<?> work) {
        try {
            return CallToolResult.builder()
                    .addTextContent(Json.compact(work.get()))
                    .build();
        } catch (RoomyxException e) {
            return failure(e.getMessage());
        }
    }

    /** A result that tells the model why its call failed. */
    public static CallToolResult failure(String text) {
        return CallToolResult.builder().addTextContent(text).isError(true).build();
    }
}

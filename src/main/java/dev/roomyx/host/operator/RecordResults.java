package dev.roomyx.host.operator;

import dev.roomyx.json.Json;
import dev.roomyx.mcp.tool.ToolResults;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.function.Supplier;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Tool results that Jackson binds from records. A component's key is its name in snake case, and a {@code null} is written. */
final class RecordResults {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    private RecordResults() {}

    /** Like {@link ToolResults#answer}, for work that returns a record, or a map of records. */
    static CallToolResult answerWithRecords(Supplier<?> work) {
        // Read back, the result gets the same spelling of numbers as every other.
        return ToolResults.answer(() -> Json.parseObject(MAPPER.writeValueAsString(work.get())));
    }
}

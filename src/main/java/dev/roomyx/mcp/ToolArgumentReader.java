package dev.roomyx.mcp;

import dev.roomyx.mcp.tool.ToolArguments;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Reads a tool's arguments as models write them. A number, a truth value, a list or an object may come as a string, and an
 * optional argument that is empty counts as absent. What fits no type is refused.
 */
final class ToolArgumentReader {
    private ToolArgumentReader() {}

    /**
     * Returns the arguments in the types of the tool's schema.
     *
     * @throws RoomyxException if they do not fit the schema even so
     */
    static Map<String, Object> read(Map<?, ?> given, Map<String, Object> schema) {
        Map<?, ?> properties = schema.get("properties") instanceof Map<?, ?> map ? map : Map.of();
        List<?> required = schema.get("required") instanceof List<?> list ? list : List.of();
        Map<String, Object> arguments = new HashMap<>();
        given.forEach((name, value) -> {
            Object type = properties.get(name) instanceof Map<?, ?> property ? property.get("type") : null;
            Object typed = inType(value, type);
            if ("integer".equals(type)
                    && typed instanceof Number number
                    && Math.abs(number.doubleValue()) >= Long.MAX_VALUE) {
                // The schema would let it through, and the server would refuse it in Jackson's words.
                throw ToolArguments.invalid(name + " is too large.");
            }
            if (typed != null && (required.contains(name) || !(typed.equals("") || typed.equals(Map.of())))) {
                arguments.put(name.toString(), typed);
            }
        });
        ValidationResponse check = McpJsonDefaults.getSchemaValidator().validate(schema, arguments);
        if (!check.valid()) {
            // The validator's own preamble speaks of a tool's output.
            throw ToolArguments.invalid(check.errorMessage().replaceFirst("^.*?errors: ", ""));
        }
        return arguments;
    }

    /** A string where the schema wants something else is read as JSON. If it is none, the validator refuses it. */
    private static @Nullable Object inType(@Nullable Object value, @Nullable Object type) {
        if (!(value instanceof String text) || type == null || type.equals("string")) {
            return value;
        }
        if (text.isBlank()) {
            return "";
        }
        try {
            return JsonRpcFraming.MAPPER.readValue(
                    type.equals("boolean") ? text.toLowerCase(Locale.ROOT) : text, Object.class);
        } catch (JacksonException notJson) {
            return value;
        }
    }
}

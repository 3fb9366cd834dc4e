package dev.roomyx.install;

import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** The {@code mcp_servers} of Codex's {@code config.toml}. */
record TomlSettings() implements McpSettings {
    @Override
    public @Nullable String commandIn(String text) {
        JsonNode entry = parse(text, "it is not valid TOML").path("mcp_servers").path(SERVER);
        return entry.isMissingNode() ? null : entry.path("command").stringValue("");
    }

    @Override
    public String withEntry(String text, List<String> command) {
        // A JSON string is a TOML string too.
        String changed = UserFiles.withParagraph(
                text,
                List.of(
                        "[mcp_servers." + SERVER + "]",
                        "command = " + Json.compact(command.get(0)),
                        "args = " + command.stream().skip(1).map(Json::compact).collect(joining(", ", "[", "]"))));
        parse(changed, "its mcp_servers is written in a form to which no table can be added");
        return changed;
    }

    private static JsonNode parse(String text, String problem) {
        try {
            return TomlMapper.shared().readTree(UserFiles.withoutByteOrderMark(text));
        } catch (JacksonException e) {
            throw new RoomyxException(problem + " (" + Json.diagnosis(e) + Json.place(e.getLocation(), text) + ")", e);
        }
    }
}

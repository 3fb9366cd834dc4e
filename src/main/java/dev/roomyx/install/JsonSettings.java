package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Reads and extends the {@code mcpServers} of a JSON settings file.
 *
 * @param comments whether the file may have comments, as Gemini CLI's may
 */
record JsonSettings(boolean comments) implements McpSettings {
    private static final String SERVERS = "mcpServers";
    private static final Pattern INDENT = Pattern.compile("\n([ \t]+)\"");

    /**
     * A JSON object in the text.
     *
     * @param end the offset at which a new member goes: after the last one, or after the opening brace
     * @param members each value as a {@code ParsedObject} or a string; any other value is only a token
     */
    private record ParsedObject(int end, Map<String, Object> members) {}

    @Override
    public @Nullable String commandIn(String text) {
        ParsedObject servers = servers(parse(text));
        Object entry = servers == null ? null : servers.members().get(SERVER);
        if (entry == null) {
            return null;
        }
        if (entry instanceof ParsedObject object && object.members().get("command") instanceof String command) {
            return command;
        }
        return "";
    }

    @Override
    public String withEntry(String text, List<String> command) {
        JsonObject entry =
                new JsonObject().put("command", command.get(0)).put("args", command.subList(1, command.size()));
        if (UserFiles.withoutByteOrderMark(text).isBlank()) {
            return withEntry("{}\n", command);
        }
        ParsedObject root = parse(text);
        ParsedObject servers = servers(root);
        return servers == null
                ? insert(text, root, 1, SERVERS, new JsonObject().put(SERVER, entry))
                : insert(text, servers, 2, SERVER, entry);
    }

    /**
     * Inserts a member into an object that is nested {@code depth} deep, with the text's own indentation and line ends.
     */
    private static String insert(String text, ParsedObject object, int depth, String key, JsonObject value) {
        Matcher indented = INDENT.matcher(text);
        String unit = indented.find() ? indented.group(1) : "  ";
        String newline = UserFiles.newlineOf(text);
        StringBuilder result = new StringBuilder(text.substring(0, object.end()));
        if (!object.members().isEmpty()) {
            result.append(',');
        }
        String member = "\"" + key + "\": " + Json.pretty(value);
        for (String line : member.lines().toList()) {
            String content = line.stripLeading();
            int level = (line.length() - content.length()) / 2;
            result.append(newline).append(unit.repeat(depth + level)).append(content);
        }
        String rest = text.substring(object.end());
        if (rest.startsWith("}")) {
            result.append(newline).append(unit.repeat(depth - 1));
        }
        return result.append(rest).toString();
    }

    private static @Nullable ParsedObject servers(ParsedObject root) {
        Object servers = root.members().get(SERVERS);
        if (servers != null && !(servers instanceof ParsedObject)) {
            throw new RoomyxException("its \"" + SERVERS + "\" is not an object");
        }
        return (ParsedObject) servers;
    }

    private ParsedObject parse(String text) {
        String source = UserFiles.withoutByteOrderMark(text);
        try (JsonParser parser = JsonFactory.builder()
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, comments)
                .build()
                .createParser(ObjectReadContext.empty(), (source.isBlank() ? "{}" : source).toCharArray())) {
            ParsedObject root = parser.nextToken() == JsonToken.START_OBJECT ? readObject(parser) : null;
            if (root == null || parser.nextToken() != null) {
                throw new RoomyxException("it is not one JSON object");
            }
            return root;
        } catch (JacksonException e) {
            throw new RoomyxException(
                    "it is not valid JSON (" + Json.diagnosis(e) + Json.place(e.getLocation(), source) + ")", e);
        }
    }

    private static ParsedObject readObject(JsonParser parser) {
        Map<String, Object> members = new HashMap<>();
        long end = parser.currentTokenLocation().getCharOffset() + 1;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            members.put(name, readValue(parser));
            end = parser.currentLocation().getCharOffset();
        }
        return new ParsedObject((int) end, members);
    }

    private static Object readValue(JsonParser parser) {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.START_OBJECT) {
            return readObject(parser);
        }
        if (token == JsonToken.VALUE_STRING) {
            return parser.getString();
        }
        return parser.skipChildren().currentToken();
    }
}

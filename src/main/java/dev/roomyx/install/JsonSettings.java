package dev.roomyx.install;

import static java.util.stream.Collectors.joining;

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

/** The {@code mcpServers} of a JSON file. Gemini CLI's may have comments. */
record JsonSettings(boolean comments) implements McpSettings {
    private static final String SERVERS = "mcpServers";
    private static final Pattern INDENT = Pattern.compile("\n([ \t]+)\"");

    /** An object in the text: where a new member goes, and what it has. */
    private record ParsedObject(int end, Map<String, Object> members) {}

    @Override
    public @Nullable String commandIn(String text) {
        ParsedObject servers = servers(parse(text));
        Object entry = servers == null ? null : servers.members().get(SERVER);
        if (entry == null) {
            return null;
        }
        return entry instanceof ParsedObject object && object.members().get("command") instanceof String command
                ? command
                : "";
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

    private static String insert(String text, ParsedObject object, int depth, String key, JsonObject value) {
        Matcher indented = INDENT.matcher(text);
        String unit = indented.find() ? indented.group(1) : "  ";
        String newline = UserFiles.newlineOf(text);
        String member = ("\"" + key + "\": " + Json.pretty(value))
                .lines()
                .map(line -> newline
                        + unit.repeat(
                                depth + (line.length() - line.stripLeading().length()) / 2)
                        + line.stripLeading())
                .collect(joining());
        String rest = text.substring(object.end());
        return text.substring(0, object.end())
                + (object.members().isEmpty() ? "" : ",")
                + member
                + (rest.startsWith("}") ? newline + unit.repeat(depth - 1) : "")
                + rest;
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
            throw new RoomyxException("it is not valid JSON (" + Json.briefly(e) + ")", e);
        }
    }

    private static ParsedObject readObject(JsonParser parser) {
        Map<String, Object> members = new HashMap<>();
        long end = parser.currentTokenLocation().getCharOffset() + 1;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken token = parser.nextToken();
            members.put(
                    name,
                    token == JsonToken.START_OBJECT
                            ? readObject(parser)
                            : token == JsonToken.VALUE_STRING
                                    ? parser.getString()
                                    : parser.skipChildren().currentToken());
            end = parser.currentLocation().getCharOffset();
        }
        return new ParsedObject((int) end, members);
    }
}

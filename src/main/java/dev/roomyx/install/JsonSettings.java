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
    private record Place(int end, Map<String, Object> members) {}

    @Override
    public @Nullable String commandIn(String text) {
        Place servers = servers(parse(text));
        Object entry = servers == null ? null : servers.members().get(SERVER);
        if (entry == null) {
            return null;
        }
        return entry instanceof Place place && place.members().get("command") instanceof String command ? command : "";
    }

    @Override
    public String withEntry(String text, List<String> command) {
        JsonObject entry =
                new JsonObject().put("command", command.get(0)).put("args", command.subList(1, command.size()));
        if (UserFiles.withoutByteOrderMark(text).isBlank()) {
            return withEntry("{}\n", command);
        }
        Place root = parse(text);
        Place servers = servers(root);
        return servers == null
                ? insert(text, root, 1, SERVERS, new JsonObject().put(SERVER, entry))
                : insert(text, servers, 2, SERVER, entry);
    }

    private static String insert(String text, Place place, int depth, String key, JsonObject value) {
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
        String rest = text.substring(place.end());
        return text.substring(0, place.end())
                + (place.members().isEmpty() ? "" : ",")
                + member
                + (rest.startsWith("}") ? newline + unit.repeat(depth - 1) : "")
                + rest;
    }

    private static @Nullable Place servers(Place root) {
        Object servers = root.members().get(SERVERS);
        if (servers != null && !(servers instanceof Place)) {
            throw new RoomyxException("its \"" + SERVERS + "\" is not an object");
        }
        return (Place) servers;
    }

    private Place parse(String text) {
        String source = UserFiles.withoutByteOrderMark(text);
        try (JsonParser parser = JsonFactory.builder()
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, comments)
                .build()
                .createParser(ObjectReadContext.empty(), (source.isBlank() ? "{}" : source).toCharArray())) {
            Place root = parser.nextToken() == JsonToken.START_OBJECT ? object(parser) : null;
            if (root == null || parser.nextToken() != null) {
                throw new RoomyxException("it is not one JSON object");
            }
            return root;
        } catch (JacksonException e) {
            throw new RoomyxException("it is not valid JSON (" + Json.briefly(e) + ")", e);
        }
    }

    private static Place object(JsonParser parser) {
        Map<String, Object> members = new HashMap<>();
        long end = parser.currentTokenLocation().getCharOffset() + 1;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken token = parser.nextToken();
            members.put(
                    name,
                    token == JsonToken.START_OBJECT
                            ? object(parser)
                            : token == JsonToken.VALUE_STRING
                                    ? parser.getString()
                                    : parser.skipChildren().currentToken());
            end = parser.currentLocation().getCharOffset();
        }
        return new Place((int) end, members);
    }
}

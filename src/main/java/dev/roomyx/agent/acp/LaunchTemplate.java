package dev.roomyx.agent.acp;

import static java.util.Objects.requireNonNull;

import dev.roomyx.agent.AgentSetupException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.EnvironmentVariables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a preset adds to the start of its agent, for one kind of access. Its JSON may have these members:
 *
 * <ul>
 *   <li>{@code args}: the arguments.
 *   <li>{@code env}: the variables, which win over the user's. An object is merged into the JSON that the variable holds.
 *   <li>{@code env_file}: a file of variables in the user's home, which the agent would not read by itself with these settings.
 *   <li>{@code files}: the lines of each file that is written to the conversation's private folder.
 *   <li>{@code home_files}: the files of the user's home that are copied there, in place of those lines, if they exist.
 *   <li>{@code mode}: the session mode to select.
 * </ul>
 *
 * <p>A seat starts in an empty folder inside the private one. So a {@code .env} among its files ends an agent's search for
 * one in the folders above.
 *
 * <p>A string may hold one placeholder: {@code {files}} for the private folder, {@code {instructions}} for a file with the
 * instructions, {@code {directory}} for the project, {@code {model}}, {@code {server}} or {@code {skill_root}}. An item of
 * an array is repeated for each value of its placeholder, and so is left out if there is none.
 */
record LaunchTemplate(JsonObject json) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    /** Returns the members of both objects. Nested objects are merged, arrays are joined, and otherwise the second wins. */
    static JsonObject merge(JsonObject under, JsonObject over) {
        JsonObject merged = new JsonObject().putAll(under);
        for (String key : over.keys()) {
            Object value = over.get(key);
            if (under.get(key) instanceof JsonObject first && value instanceof JsonObject second) {
                value = merge(first, second);
            } else if (under.get(key) instanceof List<?> first && value instanceof List<?> second) {
                value = Stream.concat(first.stream(), second.stream()).toList();
            }
            merged.put(key, value);
        }
        return merged;
    }

    /** Whether the agent is given this placeholder's value when it starts, so that the protocol need not carry it. */
    boolean passes(String placeholder) {
        return json.toString().contains("{" + placeholder + "}");
    }

    @Nullable
    String mode() {
        return json.optionalString("mode");
    }

    /** Returns a copy with these values in place of the placeholders. */
    LaunchTemplate filledWith(Map<String, List<String>> values) {
        return new LaunchTemplate(fillObject(json, values));
    }

    private static JsonObject fillObject(JsonObject object, Map<String, List<String>> values) {
        JsonObject filled = new JsonObject();
        for (String key : object.keys()) {
            Object value = object.get(key);
            if (value instanceof JsonObject nested) {
                value = fillObject(nested, values);
            } else if (value instanceof String text) {
                value = fillText(text, values).findFirst().orElse(null);
            } else if (value instanceof List<?>) {
                value = object.strings(key).stream()
                        .flatMap(item -> fillText(item, values))
                        .toList();
            }
            filled.put(key, value);
        }
        return filled;
    }

    private static Stream<String> fillText(String text, Map<String, List<String>> values) {
        Matcher placeholder = PLACEHOLDER.matcher(text);
        if (!placeholder.find()) {
            return Stream.of(text);
        }
        return requireNonNull(values.get(placeholder.group(1)), text).stream()
                .map(value -> text.replace(placeholder.group(), value));
    }

    List<String> arguments() {
        return json.strings("args");
    }

    /**
     * Returns the user's environment with this template's variables.
     *
     * @throws AgentSetupException if a variable that must be merged holds no JSON object
     */
    Map<String, String> environmentOver(Map<String, String> given) {
        Map<String, String> environment = EnvironmentVariables.copyOf(given);
        Path home = EnvironmentVariables.homeIn(given);
        if (json.has("env_file") && home != null) {
            DotEnvFile.read(home.resolve(json.string("env_file"))).forEach(environment::putIfAbsent);
        }
        JsonObject variables = part("env");
        for (String name : variables.keys()) {
            if (variables.get(name) instanceof JsonObject settings) {
                environment.put(name, merge(settingsIn(name, given), settings).toString());
            } else {
                environment.put(name, variables.string(name));
            }
        }
        return environment;
    }

    private static JsonObject settingsIn(String variable, Map<String, String> environment) {
        String text = environment.getOrDefault(variable, "");
        try {
            return text.isBlank() ? new JsonObject() : Json.parseObject(text);
        } catch (InvalidJsonException e) {
            throw new AgentSetupException("roomyx cannot add its settings to " + variable + ": " + e.getMessage()
                    + ". Make it plain JSON, without comments.");
        }
    }

    /** Writes the template's files, and copies those that it takes from the user's home. */
    void writeFilesTo(Path folder, @Nullable Path home) throws IOException {
        JsonObject files = part("files");
        for (String name : files.keys()) {
            Files.write(folder.resolve(name), files.strings(name));
        }
        for (String name : json.strings("home_files")) {
            if (home != null && Files.isRegularFile(home.resolve(name))) {
                Files.copy(home.resolve(name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private JsonObject part(String key) {
        return json.has(key) ? json.object(key) : new JsonObject();
    }
}

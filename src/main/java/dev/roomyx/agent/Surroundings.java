package dev.roomyx.agent;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.storage.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a runtime gets from the program that uses it.
 *
 * @param environment the whole environment of the processes that it starts
 * @param started is told of each such process
 */
public record Surroundings(Map<String, String> environment, Consumer<ProcessHandle> started) {

    /** With the config's {@code extra_env} laid over the environment. */
    public Surroundings overlaidBy(JsonObject config) {
        Map<String, String> overlaid = new HashMap<>(environment);
        JsonObject extra = config.has("extra_env") ? config.object("extra_env") : new JsonObject();
        extra.keys().forEach(name -> overlaid.put(name, extra.string(name)));
        return new Surroundings(overlaid, started);
    }

    /** Finds a program by name on the path, or by its own path. The error ends with {@code howToGetIt}. */
    public Path locate(String program, String howToGetIt) {
        Path found = program.contains("/")
                ? Path.of(program).toAbsolutePath()
                : FileNames.onPath(program, environment.getOrDefault("PATH", ""));
        if (found == null || !Files.isExecutable(found)) {
            throw new RoomyxException("Cannot find the program " + program + ". " + howToGetIt);
        }
        return found;
    }

    /** Like {@link #locate}, ready to run in this environment. */
    public Program program(String name, String howToGetIt) {
        return new Program(locate(name, howToGetIt), environment);
    }

    /** Hides the values of the variables that look like keys, in text that may reach a log. */
    public String redact(String text) {
        String redacted = text;
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (variable.getValue().length() >= 4 && variable.getKey().matches("(?i).*(KEY|TOKEN|SECRET|PASSWORD)")) {
                redacted = redacted.replace(variable.getValue(), "[hidden]");
            }
        }
        return redacted;
    }

    /** Leaves the environment out. */
    @Override
    public String toString() {
        return "Surroundings";
    }
}

package dev.roomyx.agent;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.EnvironmentVariables;
import dev.roomyx.platform.process.ProgramFinder;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The environment in which a runtime starts its processes, given to it by the run or the host that uses it.
 *
 * @param environment all the variables of those processes; nothing else is to be inherited
 * @param started must be told of each such process, so that it can be ended after a crash
 * @param stderr takes each line that such a process prints as an error, with its secrets hidden
 */
public record Surroundings(Map<String, String> environment, Consumer<ProcessHandle> started, Consumer<String> stderr) {
    /** Creates surroundings that keep no error output. */
    public Surroundings(Map<String, String> environment, Consumer<ProcessHandle> started) {
        this(environment, started, line -> {});
    }

    /** Returns a copy with these variables in place of its own. */
    public Surroundings withEnvironment(Map<String, String> variables) {
        return new Surroundings(variables, started, stderr);
    }

    /**
     * Returns a copy whose environment also has the variables of the config's {@code extra_env}, which take precedence.
     *
     * @throws RoomyxException if that is not an object of strings
     */
    public Surroundings overlaidBy(JsonObject config) {
        Map<String, String> overlaid = EnvironmentVariables.copyOf(environment);
        JsonObject extra = config.has("extra_env") ? config.object("extra_env") : new JsonObject();
        extra.keys().forEach(name -> overlaid.put(name, extra.string(name)));
        return withEnvironment(overlaid);
    }

    /**
     * Finds a program on this environment's {@code PATH}, or by its own path if the name has a slash.
     *
     * @param howToGetIt a sentence that ends the error message
     * @throws RoomyxException if there is no such executable
     */
    public Path locate(String program, String howToGetIt) {
        Path found = ProgramFinder.find(program, Path.of(""), environment.getOrDefault("PATH", ""));
        if (found == null) {
            throw new RoomyxException("Cannot find the program " + program + ". " + howToGetIt);
        }
        return found;
    }

    /** Like {@link #locate}, and returns the program ready to run in this environment. */
    public Program program(String name, String howToGetIt) {
        return new Program(locate(name, howToGetIt), environment);
    }

    /**
     * Hides secrets in text that may reach a log. A secret is a value of at least four characters in a variable whose
     * name ends in KEY, TOKEN, SECRET or PASSWORD.
     */
    public String redact(String text) {
        String redacted = text;
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            if (variable.getValue().length() >= 4 && variable.getKey().matches("(?i).*(KEY|TOKEN|SECRET|PASSWORD)")) {
                redacted = redacted.replace(variable.getValue(), "[hidden]");
            }
        }
        return redacted;
    }

    /** Leaves the environment out, since it may hold secrets. */
    @Override
    public String toString() {
        return "Surroundings";
    }
}

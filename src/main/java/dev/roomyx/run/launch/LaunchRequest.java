package dev.roomyx.run.launch;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A command that a convened room's process is to run. It goes by a file, since a command line is short and any user can read it.
 *
 * @param arguments an {@code ask} or {@code review} command line
 * @param stdin what that command reads from its stdin
 */
public record LaunchRequest(List<String> arguments, String stdin) implements ToJson {

    /** The request to run {@code command} on a room's log and in its project's registry, with the result as JSON. Its keys are masked. */
    static LaunchRequest of(List<String> command, Path log, Workspace project, String stdin) {
        List<String> arguments =
                new ArrayList<>(command.stream().map(SecretScanner::mask).toList());
        arguments.addAll(
                List.of("--log=" + log, "--registry=" + project.registry().file(), "--json"));
        return new LaunchRequest(arguments, SecretScanner.mask(stdin));
    }

    /** Reads what {@link #toJson} wrote. */
    public static LaunchRequest fromJson(JsonObject json) {
        return new LaunchRequest(json.strings("arguments"), json.string("stdin"));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("arguments", arguments).put("stdin", stdin);
    }
}

package dev.roomyx.host.teammate;

import dev.roomyx.agent.Program;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.SafeText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs git in one directory. */
record GitCommand(Path directory, Map<String, String> environment) {
    /** Runs git and returns its output. If it fails, the {@link RoomyxException} quotes it. */
    String run(String... arguments) {
        Program.Result result = attempt(arguments);
        if (result.code() != 0) {
            throw new RoomyxException(
                    "git " + arguments[0] + " failed in " + directory + ": " + SafeText.excerpt(result.output(), 400));
        }
        return result.output();
    }

    /** Runs git, and returns its exit code and output also if it fails. */
    Program.Result attempt(String... arguments) {
        // These variables would make git work on another repository than the directory's.
        Map<String, String> gitEnvironment = new HashMap<>(environment);
        gitEnvironment.keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        List<String> command = new ArrayList<>(List.of("-C", directory.toString()));
        command.addAll(List.of(arguments));
        return new Program(Path.of("git"), gitEnvironment).attempt(command.toArray(String[]::new));
    }
}

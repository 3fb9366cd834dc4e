package dev.roomyx.host.teammate;

import dev.roomyx.agent.Program;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.SafeText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs git in one directory. */
record GitCommand(Path directory, Map<String, String> environment) {
    /** The output. A failure is an error that quotes git. */
    String run(String... arguments) {
        Program.Result result = attempt(arguments);
        if (result.code() != 0) {
            throw new RoomyxException(
                    "git " + arguments[0] + " failed in " + directory + ": " + SafeText.excerpt(result.output(), 400));
        }
        return result.output();
    }

    Program.Result attempt(String... arguments) {
        Map<String, String> own = new HashMap<>(environment);
        own.keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        return new Program(Path.of("git"), own)
                .attempt(Stream.concat(Stream.of("-C", directory.toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }
}

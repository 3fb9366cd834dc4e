package dev.roomyx.host.teammate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.storage.Pause;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs git in one directory. */
record Git(Path directory, Map<String, String> environment) {
    private static final long TIMEOUT_SECONDS = 120;

    record Result(int code, String output) {}

    /** The output. A failure is an error that quotes git. */
    String run(String... arguments) {
        Result result = attempt(arguments);
        if (result.code() != 0) {
            throw new RoomyxException(
                    "git " + arguments[0] + " failed in " + directory + ": " + SafeText.excerpt(result.output(), 400));
        }
        return result.output();
    }

    Result attempt(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("git", "-C", directory.toString()), Stream.of(arguments))
                                .toList())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
        try {
            Process git = builder.start();
            git.getOutputStream().close();
            CompletableFuture<Process> unused = git.onExit()
                    .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .exceptionally(late -> git.destroyForcibly());
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            return new Result(git.waitFor(), output);
        } catch (IOException e) {
            throw new RoomyxException("Cannot run git: " + RoomyxException.reason(e) + ".", e);
        } catch (InterruptedException e) {
            throw Pause.interrupted(e);
        }
    }
}

package dev.roomyx.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.ChildProcesses;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.text.SafeText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program to its end and collects its output. The program gets no input, and is killed after two minutes.
 *
 * @param file the executable
 * @param environment its whole environment; nothing is inherited
 */
public record Program(Path file, Map<String, String> environment) {
    private static final long TIMEOUT_SECONDS = 120;

    /**
     * How a program ended.
     *
     * @param code its exit code
     * @param output its stdout and stderr together
     */
    public record Result(int code, String output) {}

    /**
     * Runs the program, and returns its stdout and stderr together.
     *
     * @throws RoomyxException if it cannot be started, or its exit code is not 0. The message quotes its output.
     */
    public String run(String... arguments) {
        return outputOf(attempt(arguments), arguments);
    }

    private String outputOf(Result result, String... arguments) {
        if (result.code() != 0) {
            throw new RoomyxException("`" + file.getFileName() + " " + String.join(" ", arguments) + "` failed: "
                    + SafeText.excerpt(result.output(), 400));
        }
        return result.output();
    }

    /**
     * Runs the program, and returns how it ended, whatever its exit code.
     *
     * @throws RoomyxException if it cannot be started
     */
    public Result attempt(String... arguments) {
        return attemptIn(null, arguments);
    }

    /** Runs the program in a folder, or for {@code null} in the working directory. */
    private Result attemptIn(@Nullable File folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of(file.toString()));
        command.addAll(List.of(arguments));

        try {
            Process process = ChildProcesses.builder(command, environment)
                    .directory(folder)
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            CompletableFuture<Process> unused = process.onExit()
                    .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .exceptionally(late -> process.destroyForcibly());
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.waitFor(), output);
        } catch (IOException e) {
            throw RoomyxException.cannot("run", file, e);
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
    }

    /**
     * Runs the program with {@code --version}, and returns a line such as {@code /usr/bin/codex, codex-cli 1.0}. It
     * runs in an empty folder, because some programs load a project's files whatever they are asked.
     *
     * @throws RoomyxException if that fails
     */
    public String describe() {
        try (ScratchFolder empty = new ScratchFolder("roomyx-version")) {
            Result result = attemptIn(empty.path().toFile(), "--version");
            return file + ", " + SafeText.excerpt(outputOf(result, "--version"), 80);
        }
    }
}

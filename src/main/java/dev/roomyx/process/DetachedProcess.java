package dev.roomyx.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Starts a process that outlives this one, even if this one is killed with its process group or with all its descendants.
 *
 * @param environment all the variables of the process; nothing else is inherited
 * @param input the file that is its stdin
 */
public record DetachedProcess(
        List<String> command, Path directory, Map<String, String> environment, Path input, Path output, Path errors) {

    /**
     * The shell ends at once, so the process is nobody's descendant. Where there is no {@code setsid}, as on macOS, job control
     * gives it a process group of its own. Every value comes as an argument, so none is read as shell code.
     */
    private static final String SCRIPT = """
            in=$1 out=$2 err=$3
            shift 3
            if command -v setsid >/dev/null; then set -- setsid "$@"; else set -m; fi
            "$@" <"$in" >"$out" 2>"$err" &
            echo $!
            """;

    /**
     * Starts the process.
     *
     * @return tells whether it is still running
     * @throws RoomyxException if the shell that starts it fails. A command that cannot be run just ends, and says why in {@code errors}.
     */
    public BooleanSupplier start() {
        Path shell = Path.of("/bin/sh");
        List<String> words = new ArrayList<>(
                List.of(shell.toString(), "-c", SCRIPT, "sh", input.toString(), output.toString(), errors.toString()));
        words.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(directory.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        try (BufferedReader printed = builder.start().inputReader(UTF_8)) {
            String pid = printed.readLine();
            if (pid == null) {
                throw new RoomyxException(shell + " could not start a process.");
            }
            Optional<ProcessHandle> process = ProcessHandle.of(Long.parseLong(pid));
            // In a container, an orphan that has ended may never be reaped. It counts as alive then, but has no
            // command.
            return () -> process.filter(ProcessHandle::isAlive)
                    .flatMap(alive -> alive.info().command())
                    .isPresent();
        } catch (IOException e) {
            throw RoomyxException.cannot("run", shell, e);
        }
    }
}

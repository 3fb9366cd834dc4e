package dev.roomyx.platform.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roomyx.error.RoomyxException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Starts another roomyx that outlives this one, even if this one is killed with its process group. Except on Windows, it also
 * outlives the killing of all this one's descendants.
 *
 * @param launch the command that starts roomyx
 * @param environment all the variables of the process; nothing else is inherited
 */
public record DetachedProcess(
        List<String> launch,
        List<String> arguments,
        Path directory,
        Map<String, String> environment,
        Path output,
        Path errors) {

    /**
     * The shell ends at once, so the process is nobody's descendant. Where there is no {@code setsid}, as on macOS, job control
     * gives it a process group of its own. Every value comes as an argument, so none is read as shell code.
     */
    private static final String SCRIPT = """
            out=$1 err=$2
            shift 2
            if command -v setsid >/dev/null; then set -- setsid "$@"; else set -m; fi
            "$@" </dev/null >"$out" 2>"$err" &
            echo $!
            """;

    /**
     * Starts the process.
     *
     * @return tells whether it is still running
     * @throws RoomyxException if no process can be started. A command that cannot be run may instead just end, and say why in
     *     {@code errors}.
     */
    public BooleanSupplier start() {
        List<String> command =
                Stream.concat(launch.stream(), arguments.stream()).toList();
        return OperatingSystem.isWindows() ? startOnWindows(command) : startThroughShell(command);
    }

    /** The JDK gives such a process a hidden console of its own, so neither Ctrl-C nor the closing of this one's reaches it. */
    private BooleanSupplier startOnWindows(List<String> command) {
        Map<String, String> variables = EnvironmentVariables.copyOf(environment);
        variables.put(
                ProgramArguments.VARIABLE,
                arguments.stream().map(WindowsCommandLine::quote).collect(joining(" ")));
        try {
            Process process = ChildProcesses.builder(command, variables)
                    .directory(directory.toFile())
                    .redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            process.getOutputStream().close();
            return process::isAlive;
        } catch (IOException e) {
            throw RoomyxException.cannot("run", Path.of(command.get(0)), e);
        }
    }

    private BooleanSupplier startThroughShell(List<String> command) {
        Path shell = Path.of("/bin/sh");
        List<String> words =
                new ArrayList<>(List.of(shell.toString(), "-c", SCRIPT, "sh", output.toString(), errors.toString()));
        words.addAll(command);
        try (BufferedReader printed = ChildProcesses.builder(words, environment)
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .inputReader(UTF_8)) {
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

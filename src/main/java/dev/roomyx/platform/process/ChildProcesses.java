package dev.roomyx.platform.process;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Prepares every process that roomyx starts, so that its arguments arrive as text on each operating system. */
public final class ChildProcesses {
    /** Programs on Windows cannot open a socket, make a temporary file or run a command without these. */
    private static final List<String> WINDOWS_ESSENTIALS =
            List.of("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "TEMP", "TMP");

    private ChildProcesses() {}

    /**
     * Returns a builder for a command.
     *
     * @param environment the variables of the process. It inherits no others, except the few that Windows needs.
     * @throws UnsafeArgumentException if Windows would not pass an argument on as text
     * @throws IOException if the program is not to be found or read. Only Windows reports that before the start.
     */
    public static ProcessBuilder builder(List<String> command, Map<String, String> environment) throws IOException {
        Map<String, String> variables = EnvironmentVariables.copyOf(environment);
        ProcessBuilder builder = new ProcessBuilder(command);
        if (OperatingSystem.isWindows()) {
            for (String name : WINDOWS_ESSENTIALS) {
                variables.computeIfAbsent(name, System::getenv);
            }
            builder.command(WindowsCommand.prepare(command, variables.getOrDefault("PATH", "")));
        }
        builder.environment().clear();
        builder.environment().putAll(variables);
        return builder;
    }
}

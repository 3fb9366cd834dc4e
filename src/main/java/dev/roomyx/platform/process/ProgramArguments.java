package dev.roomyx.platform.process;

import java.util.List;

/**
 * Gets roomyx's own arguments intact. On Windows, {@code java.exe} replaces each character that is not in the system's code
 * page, and expands wildcards. So {@code roomyx.cmd} passes its command line in an environment variable, which suffers neither.
 */
public final class ProgramArguments {
    static final String VARIABLE = "ROOMYX_COMMAND_LINE";

    private ProgramArguments() {}

    /** Returns the arguments of this process, given those that {@code main} received. */
    public static List<String> of(String[] received) {
        String commandLine = OperatingSystem.isWindows() ? System.getenv(VARIABLE) : null;
        return commandLine == null ? List.of(received) : WindowsCommandLine.split(commandLine);
    }
}

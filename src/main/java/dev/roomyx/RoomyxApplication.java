package dev.roomyx;

import dev.roomyx.cli.CommandLine;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;

/** The jar's main class. The command line decides which profile, if any, gets a Spring context. */
public final class RoomyxApplication {
    private RoomyxApplication() {}

    public static void main(String[] arguments) {
        int code = new CommandLine(CommandEnvironment.ofThisProcess()).run(List.of(arguments));
        // From JDK 21 System.exit searches every jar for a logger, which takes a quarter of a command's time.
        if (code != 0 || Thread.activeCount() > 1) {
            System.exit(code);
        }
    }
}

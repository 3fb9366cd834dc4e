package dev.roomyx;

import dev.roomyx.cli.CommandLine;
import dev.roomyx.cli.Invocation;
import java.util.List;

/** The jar's main class. The command line decides which profile, if any, gets a Spring context. */
public final class RoomyxApplication {
    private RoomyxApplication() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(Invocation.ofThisProcess()).run(List.of(arguments)));
    }
}

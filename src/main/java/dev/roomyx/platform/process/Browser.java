package dev.roomyx.platform.process;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Opens an address in the user's browser. */
public final class Browser {
    private Browser() {}

    /** Starts the program that {@code BROWSER} names, or else the system's opener. Returns false if there is none to start. */
    public static boolean open(URI address, Map<String, String> environment) {
        List<String> command = new ArrayList<>(opener(environment));
        command.add(address.toString());
        try {
            ChildProcesses.builder(command, environment)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .getOutputStream()
                    .close();
            return true;
        } catch (IOException noSuchProgram) {
            return false;
        }
    }

    private static List<String> opener(Map<String, String> environment) {
        String named = environment.getOrDefault("BROWSER", "");

        if (!named.isBlank()) {
            return List.of(named);
        }
        return switch (OperatingSystem.current()) {
            case WINDOWS -> List.of("rundll32", "url.dll,FileProtocolHandler");
            case MACOS -> List.of("open");
            case UNIX -> List.of("xdg-open");
        };
    }
}

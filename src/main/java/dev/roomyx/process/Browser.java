package dev.roomyx.process;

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
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            builder.start().getOutputStream().close();
            return true;
        } catch (IOException noSuchProgram) {
            return false;
        }
    }

    private static List<String> opener(Map<String, String> environment) {
        String named = environment.getOrDefault("BROWSER", "");
        String system = System.getProperty("os.name");
        if (!named.isBlank()) {
            return List.of(named);
        }
        if (system.startsWith("Windows")) {
            return List.of("rundll32", "url.dll,FileProtocolHandler");
        }
        return List.of(system.startsWith("Mac") ? "open" : "xdg-open");
    }
}

package dev.roomyx.cli;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns {@code --spring.profiles.active=room --log=r.jsonl} into {@code serve r.jsonl}, so that both are the same program. */
final class LongForm {
    private static final String PROPERTY = "spring.profiles.active";

    private LongForm() {}

    static List<String> shorten(List<String> arguments) {
        if (!arguments.isEmpty() && !arguments.get(0).startsWith("--")) {
            return arguments;
        }
        List<String> rest = new ArrayList<>(arguments);
        String profile = requireNonNullElse(remove(rest, "--" + PROPERTY), System.getProperty(PROPERTY, ""));
        if (profile.isEmpty()) {
            return arguments;
        }
        List<String> command = new ArrayList<>(
                switch (profile) {
                    case "room" -> List.of("serve", requireLog(remove(rest, "--log")));
                    case "management" -> List.of("mcp");
                    case "host" -> List.of("host", "serve");
                    case "client" -> List.of("client");
                    case "cli" -> rest.isEmpty() || rest.get(0).startsWith("-") ? List.of("shell") : List.<String>of();
                    default ->
                        throw new RoomyxException(
                                "Unknown profile \"" + profile + "\". Use room, management, host, client or cli.");
                });
        rest.forEach(word -> command.add(word.replaceFirst("^--server\\.port=", "--port=")));
        return command;
    }

    private static String requireLog(@Nullable String log) {
        if (log == null) {
            throw new RoomyxException("The room profile needs --log=<file>, the room log to serve.");
        }
        return log;
    }

    /** Takes a flag out of the words, and returns its value. */
    private static @Nullable String remove(List<String> words, String flag) {
        for (int i = 0; i < words.size(); i++) {
            if (words.get(i).startsWith(flag + "=")) {
                return words.remove(i).substring(flag.length() + 1);
            }
            if (words.get(i).equals(flag) && i + 1 < words.size()) {
                words.remove(i);
                return words.remove(i);
            }
        }
        return null;
    }
}

package dev.roomyx.agent.acp;

import dev.roomyx.error.RoomyxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the variables of a {@code .env} file. Only values that are on one line are understood. */
final class DotEnvFile {
    private static final Pattern ASSIGNMENT =
            Pattern.compile("\\s*(?:export\\s+)?(\\w+)\\s*=\\s*(?:([\"'])(.*?)\\2|([^#]*)).*");

    private DotEnvFile() {}

    /**
     * Returns the file's variables, which are none if it does not exist.
     *
     * @throws RoomyxException if it cannot be read
     */
    static Map<String, String> read(Path file) {
        Map<String, String> variables = new HashMap<>();
        try {
            for (String line : Files.readAllLines(file)) {
                Matcher assignment = ASSIGNMENT.matcher(line);
                if (assignment.matches()) {
                    boolean quoted = assignment.group(2) != null;
                    variables.put(
                            assignment.group(1),
                            quoted ? assignment.group(3) : assignment.group(4).strip());
                }
            }
        } catch (NoSuchFileException e) {
            return Map.of();
        } catch (IOException e) {
            throw RoomyxException.cannot("read", file, e);
        }
        return variables;
    }
}

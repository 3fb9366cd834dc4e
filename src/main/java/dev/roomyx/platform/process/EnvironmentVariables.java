package dev.roomyx.platform.process;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads and copies environment variables by the rules of the operating system. */
public final class EnvironmentVariables {
    /** The launcher replaces {@code LC_ALL} for the JVM, and keeps the user's value here. It is empty if there was none. */
    private static final String USER_LOCALE_PROPERTY = "roomyx.launcher.lcAll";

    private EnvironmentVariables() {}

    /**
     * Returns the variables as the user set them, without what the launcher changed for the JVM's sake. These are the ones
     * to give to a child process.
     */
    public static Map<String, String> ofUser() {
        Map<String, String> variables = copyOf(System.getenv());
        variables.remove(ProgramArguments.VARIABLE);
        String locale = System.getProperty(USER_LOCALE_PROPERTY);
        if (locale != null) {
            variables.remove("LC_ALL");
            if (!locale.isEmpty()) {
                variables.put("LC_ALL", locale);
            }
        }
        return Collections.unmodifiableMap(variables);
    }

    /**
     * Returns a copy that can be changed. On Windows it ignores the case of names, as the system does. Its names are then in
     * upper case, so that {@code Path} is still found as {@code PATH} once the variables are in a map of another kind.
     */
    public static Map<String, String> copyOf(Map<String, String> variables) {
        return OperatingSystem.isWindows() ? ignoringCase(variables) : new HashMap<>(variables);
    }

    static Map<String, String> ignoringCase(Map<String, String> variables) {
        Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // The order decides between two spellings. One that is not in upper case was added later, and so comes last.
        new TreeMap<>(variables).forEach((name, value) -> copy.put(name.toUpperCase(Locale.ROOT), value));
        return copy;
    }

    /** Returns the home folder that programs started with these variables use, or {@code null} if they name none. */
    public static @Nullable Path homeIn(Map<String, String> variables) {
        String home = variables.getOrDefault(OperatingSystem.isWindows() ? "USERPROFILE" : "HOME", "");
        return home.isEmpty() ? null : Path.of(home);
    }
}

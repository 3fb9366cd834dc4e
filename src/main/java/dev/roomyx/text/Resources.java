package dev.roomyx.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Files bundled in the jar. */
public final class Resources {

    private Resources() {}

    /** Reads a text file under {@code /roomyx} on the class path. */
    public static String text(String name) {
        try (InputStream in = requireNonNull(Resources.class.getResourceAsStream("/roomyx/" + name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The version of this build. */
    public static String version() {
        return text("version.txt").strip();
    }
}

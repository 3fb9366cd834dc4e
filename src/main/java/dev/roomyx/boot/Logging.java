package dev.roomyx.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.text.Resources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.logging.LogManager;

/** What the libraries may log. */
public final class Logging {
    private static boolean configured;

    private Logging() {}

    /** Lets only their errors through, on stderr. A program that embeds roomyx and names a configuration of its own keeps that. */
    public static synchronized void quiet() {
        if (configured || System.getProperty("java.util.logging.config.file") != null) {
            return;
        }
        configured = true;
        try {
            LogManager.getLogManager()
                    .readConfiguration(new ByteArrayInputStream(
                            Resources.text("logging.properties").getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

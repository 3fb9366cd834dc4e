package dev.roomyx.host.setup;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The part of the operating system that runs a user's services. */
interface ServiceManager {
    /** The file that defines the service. */
    Path file();

    /** The content of {@link #file}. Each argument and value is escaped, so that it stays one piece of text. */
    String definition(List<String> command, Map<String, String> variables, Path log);

    /** The text with which the definition sets an environment variable. */
    String variable(String name, String value);

    /** Starts the service anew from its file, now and at each login. */
    void enable();

    void restart();

    /** Whether the service runs. It is false also if the manager cannot be reached. */
    boolean isRunning();

    /** Stops the service, and deletes its file. */
    void remove();
}

package dev.roomyx.host.setup;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The part of the operating system that runs a user's services. */
interface ServiceManager {
    Path file();

    /** The content of {@link #file}. Every argument and value stays one piece of text in it. */
    String definition(List<String> command, Map<String, String> variables, Path log);

    /** How the definition sets a variable. */
    String variable(String name, String value);

    /** Starts the service anew from its file, now and at each login. */
    void enable();

    void restart();

    /** False also where the manager cannot be reached. */
    boolean isRunning();

    /** Stops the service, and deletes its file. */
    void remove();
}

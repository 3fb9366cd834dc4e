package dev.roomyx.config;

/**
 * What a profile does for its user once its context has started: a server says where it listens, and the terminal UI and
 * the console run until the user leaves. It is no {@code ApplicationRunner}, so that a test or an embedding program can
 * start the context without it.
 */
public interface ForegroundTask {
    /** Runs on the main thread. */
    void run();
}

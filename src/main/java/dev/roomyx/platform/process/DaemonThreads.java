package dev.roomyx.platform.process;

import java.util.concurrent.ThreadFactory;

/** Background threads that never keep the JVM alive. */
public final class DaemonThreads {
    private DaemonThreads() {}

    /** Returns a factory of daemon threads that all have this name. */
    public static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Runs a task on a new daemon thread. */
    public static void start(String name, Runnable task) {
        named(name).newThread(task).start();
    }
}

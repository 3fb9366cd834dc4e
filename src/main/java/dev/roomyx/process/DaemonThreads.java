package dev.roomyx.process;

import java.util.concurrent.ThreadFactory;

/** Background threads that never keep the JVM alive. */
public final class DaemonThreads {
    private DaemonThreads() {}

    public static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static void start(String name, Runnable task) {
        named(name).newThread(task).start();
    }
}

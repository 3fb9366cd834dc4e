package dev.roomyx.channel.feishu;

import dev.roomyx.process.DaemonThreads;

/** A background thread that runs until it is closed. */
final class BackgroundWorker implements AutoCloseable {
    private static final long CLOSE_TIMEOUT_MILLIS = 2_000;

    /** The work, which an interrupt ends. */
    interface Loop {
        void run() throws InterruptedException;
    }

    private final Thread thread;
    private volatile boolean closed;

    BackgroundWorker(String name, Loop loop) {
        this.thread = DaemonThreads.named(name).newThread(() -> {
            try {
                loop.run();
            } catch (InterruptedException e) {
                // This is how it is closed.
            }
        });
    }

    void start() {
        thread.start();
    }

    /** Libraries turn an interrupt into an error of their own, so a loop asks this before it takes one for a failure. */
    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join(CLOSE_TIMEOUT_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

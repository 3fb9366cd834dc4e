package dev.roomyx.channel.feishu;

import dev.roomyx.platform.process.DaemonThreads;

/** Runs a loop on a daemon thread. Closing interrupts the thread, and waits briefly for it to end. */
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

    /**
     * Whether {@link #close} was called. Libraries turn an interrupt into an exception of their own, so a loop checks
     * this before it treats an exception as a failure.
     */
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

package dev.roomyx.client.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs blocking work in the background, and queues the callbacks that take its results for the screen's thread. The
 * model is therefore changed by one thread only, and needs no locks.
 */
public final class UiTaskQueue {
    private static final long MAX_DRAIN_NANOS = 30_000_000;

    private final Queue<Runnable> callbacks = new ConcurrentLinkedQueue<>();
    private final Executor executor;
    private final Consumer<String> defaultOnFailure;

    public UiTaskQueue(Executor executor, Consumer<String> defaultOnFailure) {
        this.executor = executor;
        this.defaultOnFailure = defaultOnFailure;
    }

    /** Runs {@code work} in the background and queues {@code onResult}. A failure goes to the default handler. */
    public <T> void run(Supplier<T> work, Consumer<T> onResult) {
        run(work, onResult, defaultOnFailure);
    }

    /**
     * Runs {@code work} in the background, then queues {@code onResult}, or {@code onFailure} with the message of the
     * exception.
     */
    public <T> void run(Supplier<T> work, Consumer<T> onResult, Consumer<String> onFailure) {
        executor.execute(() -> {
            try {
                T result = work.get();
                post(() -> onResult.accept(result));
            } catch (RuntimeException e) {
                post(() -> onFailure.accept(requireNonNullElse(e.getMessage(), e.toString())));
            }
        });
    }

    /** Queues a callback for the screen's thread. May be called from any thread. */
    public void post(Runnable callback) {
        callbacks.add(callback);
    }

    /**
     * Runs the queued callbacks, but stops after 30 ms so that keys are still handled. Returns whether there were any.
     */
    public boolean drain() {
        long deadline = System.nanoTime() + MAX_DRAIN_NANOS;
        boolean any = !callbacks.isEmpty();
        while (!callbacks.isEmpty() && deadline - System.nanoTime() > 0) {
            callbacks.remove().run();
        }
        return any;
    }
}

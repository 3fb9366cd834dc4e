package dev.roomyx.client.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Keeps the screen's thread free. Work runs elsewhere, and hands its results back as steps that the screen's thread
 * takes; so the model has one thread and no locks.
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

    /** Runs {@code work} in the background, and then {@code onResult} with its result. A failure is shown to the user. */
    public <T> void run(Supplier<T> work, Consumer<T> onResult) {
        run(work, onResult, defaultOnFailure);
    }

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

    public void post(Runnable callback) {
        callbacks.add(callback);
    }

    /** Takes the steps that wait, for a moment at most. Returns whether there were any. */
    public boolean drain() {
        long deadline = System.nanoTime() + MAX_DRAIN_NANOS;
        boolean any = !callbacks.isEmpty();
        while (!callbacks.isEmpty() && deadline - System.nanoTime() > 0) {
            callbacks.remove().run();
        }
        return any;
    }
}

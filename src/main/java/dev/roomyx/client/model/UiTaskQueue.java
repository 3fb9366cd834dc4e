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
    private static final long SLICE_NANOS = 30_000_000;

    private final Queue<Runnable> steps = new ConcurrentLinkedQueue<>();
    private final Executor executor;
    private final Consumer<String> failures;

    public UiTaskQueue(Executor executor, Consumer<String> failures) {
        this.executor = executor;
        this.failures = failures;
    }

    /** Runs {@code work} in the background, and then {@code then} with its result. A failure is shown to the user. */
    public <T> void run(Supplier<T> work, Consumer<T> then) {
        run(work, then, failures);
    }

    public <T> void run(Supplier<T> work, Consumer<T> then, Consumer<String> failed) {
        executor.execute(() -> {
            try {
                T result = work.get();
                post(() -> then.accept(result));
            } catch (RuntimeException e) {
                post(() -> failed.accept(requireNonNullElse(e.getMessage(), e.toString())));
            }
        });
    }

    public void post(Runnable step) {
        steps.add(step);
    }

    /** Takes the steps that wait, for a moment at most. Returns whether there were any. */
    public boolean drain() {
        long deadline = System.nanoTime() + SLICE_NANOS;
        boolean any = !steps.isEmpty();
        while (!steps.isEmpty() && deadline - System.nanoTime() > 0) {
            steps.remove().run();
        }
        return any;
    }
}

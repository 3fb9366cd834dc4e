package dev.roomyx.platform.process;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** Waits for work on another thread as if it had run on this one. */
public final class Futures {
    private Futures() {}

    /** Like {@link CompletableFuture#join}, but throws the task's own exception and no wrapper. */
    public static <T> T join(CompletableFuture<T> future) {
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** Applies {@code work} to each item on a thread of its own, and returns the results in the items' order. */
    public static <T, R> List<R> mapInParallel(List<T> items, Function<T, R> work) {
        List<CompletableFuture<R>> started = items.stream()
                .map(item -> CompletableFuture.supplyAsync(
                        () -> work.apply(item), task -> DaemonThreads.start("parallel", task)))
                .toList();
        return started.stream().map(Futures::join).toList();
    }
}

package dev.roomyx.process;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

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
}

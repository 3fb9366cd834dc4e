package dev.roomyx.testing;

import static org.awaitility.Awaitility.await;

import dev.roomyx.platform.process.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Starts a call that is expected to wait, for tests in which the order of the waiters matters. */
public final class BlockedCall {
    private BlockedCall() {}

    /** Runs the call on a thread of its own, and returns once that thread sleeps or the call has ended. */
    public static <T> CompletableFuture<T> start(Supplier<T> call) {
        AtomicReference<Thread> thread = new AtomicReference<>();
        CompletableFuture<T> result = CompletableFuture.supplyAsync(call, task -> {
            thread.set(DaemonThreads.named("blocked-call").newThread(task));
            thread.get().start();
        });
        await().pollInterval(Duration.ofMillis(1))
                .until(() -> result.isDone() || thread.get().getState() == Thread.State.TIMED_WAITING);
        return result;
    }
}

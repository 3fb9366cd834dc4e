package dev.roomyx.host.supervision;

import dev.roomyx.platform.process.DaemonThreads;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;

/** Runs a step again and again on a thread of its own, which ends when there is nothing to wait for. */
final class WorkerLoop {
    /** A step's result in place of a time to wait: end the thread. The next {@link #wake} starts another. */
    static final long END_THREAD = -1;

    static final long UNTIL_WOKEN = Long.MAX_VALUE;

    private final LongSupplier step;
    private final Semaphore wakeUps = new Semaphore(0);
    private final AtomicBoolean hasThread = new AtomicBoolean();
    private volatile boolean shutDown;

    /** Guards all that the step uses. The thread holds it for as long as it runs. */
    private final ReentrantLock working = new ReentrantLock();

    /** Makes a loop that does nothing until it is woken. The step returns how many nanoseconds to wait for a wake-up. */
    WorkerLoop(LongSupplier step) {
        this.step = step;
    }

    /** Has the step run soon. Any thread may call this, and it does not block. */
    void wake() {
        wakeUps.release();
        if (!shutDown && !hasThread.getAndSet(true)) {
            DaemonThreads.start("agent-worker", this::run);
        }
    }

    private void run() {
        working.lock();
        try {
            long waitNanos = 0;
            while (waitNanos != END_THREAD && !shutDown) {
                boolean unused = wakeUps.tryAcquire(waitNanos, TimeUnit.NANOSECONDS);
                wakeUps.drainPermits();
                if (!shutDown) {
                    waitNanos = step.getAsLong();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            working.unlock();
            hasThread.set(false);
        }
        // A wake-up that came while this thread was ending has started no other.
        if (wakeUps.availablePermits() > 0) {
            wake();
        }
    }

    boolean isShutDown() {
        return shutDown;
    }

    /** Ends the loop for good, waits for a running step, and then runs {@code cleanUp}. */
    void shutDown(Runnable cleanUp) {
        shutDown = true;
        wakeUps.release();
        working.lock();
        try {
            cleanUp.run();
        } finally {
            working.unlock();
        }
    }
}

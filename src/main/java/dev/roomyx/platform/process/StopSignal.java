package dev.roomyx.platform.process;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jline.utils.Signals;

/** Turns SIGINT, SIGTERM and SIGHUP into a request to stop, for as long as it is open, so that a command can end in order. */
public final class StopSignal implements AutoCloseable {
    private final CountDownLatch raised = new CountDownLatch(1);
    private final Map<String, Object> previous = new HashMap<>();

    public StopSignal() {
        for (String name : List.of("INT", "TERM", "HUP")) {
            previous.put(name, Signals.register(name, raised::countDown));
        }
    }

    /** Requests the stop without a signal. */
    public void raise() {
        raised.countDown();
    }

    /** Returns whether a signal has come, or the calling thread is interrupted. */
    public boolean isRaised() {
        return raised.getCount() == 0 || Thread.currentThread().isInterrupted();
    }

    /** Returns on a signal, or when the thread is interrupted. */
    public void await() {
        try {
            raised.await();
        } catch (InterruptedException e) {
            raised.countDown();
        }
    }

    /** Like {@link #await()}, for at most this long. Returns whether the stop was requested. */
    public boolean await(Duration time) {
        try {
            return raised.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            raised.countDown();
            return true;
        }
    }

    /** Gives the signals back to the handlers that they had before. */
    @Override
    public void close() {
        previous.forEach(Signals::unregister);
    }
}

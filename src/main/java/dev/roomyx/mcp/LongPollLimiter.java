package dev.roomyx.mcp;

import dev.roomyx.error.RoomyxException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Caps the calls that hold a thread while they wait, so that some threads are always left for other requests. */
public final class LongPollLimiter {
    static final int LIMIT = 500;

    private final Semaphore places = new Semaphore(LIMIT);

    public <T> T admit(Supplier<T> call) {
        if (!places.tryAcquire()) {
            throw new RoomyxException("The server is at its limit of " + LIMIT + " waiting calls. Try again shortly.");
        }
        try {
            return call.get();
        } finally {
            places.release();
        }
    }

    public int count() {
        return LIMIT - places.availablePermits();
    }
}

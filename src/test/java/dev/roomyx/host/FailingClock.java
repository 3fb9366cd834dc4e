package dev.roomyx.host;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that runs an action, which is meant to throw, each time that it is read. */
public final class FailingClock extends Clock {
    private final Runnable onRead;

    public FailingClock(Runnable onRead) {
        this.onRead = onRead;
    }

    @Override
    public Instant instant() {
        onRead.run();
        return Instant.EPOCH;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}

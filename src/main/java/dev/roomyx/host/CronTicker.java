package dev.roomyx.host;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.process.DaemonThreads;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Fires the cron jobs that are due, twice a second. */
final class CronTicker {
    private static final long TICK_MILLIS = 500;

    private final CronJobs jobs;
    private final DispatcherService dispatchers;
    private final HostLog log;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("cron"));

    CronTicker(CronJobs jobs, DispatcherService dispatchers, HostLog log) {
        this.jobs = jobs;
        this.dispatchers = dispatchers;
        this.log = log;
    }

    void start() {
        ScheduledFuture<?> unused = timer.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Anything thrown out of this method would cancel all later ticks. */
    private void tick() {
        try {
            jobs.fireDue(dispatchers::isDispatcherRunning);
        } catch (RuntimeException | Error e) {
            log.append("cron: " + (e instanceof RoomyxException ? e.getMessage() : e));
        }
    }

    void stop() {
        timer.shutdown();
    }
}

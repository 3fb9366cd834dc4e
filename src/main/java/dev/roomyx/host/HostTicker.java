package dev.roomyx.host;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.approval.ApprovalService;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.dispatcher.DispatcherService;
import dev.roomyx.host.notice.ReplyReminder;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.platform.process.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Does what falls due with time: it fires cron jobs, declines stale requests for approval, follows up on silence and prunes logs. */
@Component
final class HostTicker {
    private static final Duration TICK = Duration.ofMillis(500);

    private final CronJobs jobs;
    private final DispatcherService dispatchers;
    private final ApprovalService approvals;
    private final ReplyReminder reminder;
    private final HostLog log;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("ticker"));

    HostTicker(
            CronJobs jobs,
            DispatcherService dispatchers,
            ApprovalService approvals,
            ReplyReminder reminder,
            HostLog log) {
        this.jobs = jobs;
        this.dispatchers = dispatchers;
        this.approvals = approvals;
        this.reminder = reminder;
        this.log = log;
    }

    void start() {
        repeat("cron", TICK, () -> jobs.fireDue(dispatchers::admitCronTick));
        repeat("approvals", TICK, approvals::declineExpired);
        repeat("reminders", TICK, reminder::followUpAll);
        repeat("logs", Duration.ofDays(1), log::pruneAgentLogs);
    }

    private void repeat(String name, Duration interval, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                // Anything thrown from here would cancel all later runs.
                log.append(name + ": " + (e instanceof RoomyxException ? e.getMessage() : e));
            }
        };
        ScheduledFuture<?> unused =
                timer.scheduleWithFixedDelay(guarded, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    void stop() {
        timer.shutdown();
    }
}

package dev.roomyx.host;

import dev.roomyx.host.approval.ApprovalService;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.dispatcher.DispatcherService;
import dev.roomyx.host.notice.ReplyReminder;
import dev.roomyx.host.store.HostLog;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Does what falls due with time: it fires cron jobs, declines stale requests for approval, follows up on silence and prunes
 * logs. Spring begins to call it once {@link HostLifecycle} has started the host, and stops before the host does.
 */
@Component
record HostTicker(
        CronJobs jobs, DispatcherService dispatchers, ApprovalService approvals, ReplyReminder reminder, HostLog log) {
    private static final long TICK_MILLIS = 500;

    @Scheduled(fixedDelay = TICK_MILLIS)
    void fireCronJobs() {
        jobs.fireDue(dispatchers::admitCronTick);
    }

    @Scheduled(fixedDelay = TICK_MILLIS)
    void declineExpiredApprovals() {
        approvals.declineExpired();
    }

    @Scheduled(fixedDelay = TICK_MILLIS)
    void followUpOnSilence() {
        reminder.followUpAll();
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.DAYS)
    void pruneAgentLogs() {
        log.pruneAgentLogs();
    }
}

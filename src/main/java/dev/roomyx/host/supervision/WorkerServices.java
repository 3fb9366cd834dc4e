package dev.roomyx.host.supervision;

import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.config.HostTimeLimits;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.notice.ChatNotifier;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.host.usage.UsageService;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** The services that all {@link AgentWorker}s share. */
@Component
public record WorkerServices(
        AgentRepository agents,
        AgentInbox inbox,
        ActivityRepository activity,
        TurnRecorder turns,
        EventRecorder events,
        PausePolicy pauses,
        UsageService usage,
        ChatNotifier notifier,
        HostLog log,
        HostTimeLimits limits,
        Clock clock) {}

package dev.roomyx.host.supervision;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.CurrentConfig;
import org.springframework.stereotype.Component;

/** Makes {@link AgentWorker}s, which all share one {@link RuntimeLimiter}. */
@Component
public final class AgentWorkerFactory {
    private final WorkerServices services;
    private final AgentLauncher launcher;
    private final RuntimeLimiter limiter;

    AgentWorkerFactory(CurrentConfig config, WorkerServices services, AgentLauncher launcher) {
        this.services = services;
        this.launcher = launcher;
        this.limiter = new RuntimeLimiter(config.get().maxLiveRuntimes());
    }

    AgentWorker create(HostedAgent agent, String notice) {
        return new AgentWorker(agent, notice, services, launcher, limiter);
    }

    /** Changes how many runtimes may live at once. Those that live already go on. */
    public void setMaxLiveRuntimes(int limit) {
        limiter.setLimit(limit);
    }
}

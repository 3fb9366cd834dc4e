package dev.roomyx.host.supervision;

import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.config.CurrentConfig;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.HostLog;

/** Makes {@link AgentWorker}s, which all share one {@link RuntimeLimiter}. */
public final class AgentWorkerFactory {
    private final AgentRepository agents;
    private final AgentInbox inbox;
    private final ActivityRepository activity;
    private final AgentLauncher launcher;
    private final RuntimeLimiter limiter;
    private final HostLog log;

    AgentWorkerFactory(
            CurrentConfig config,
            AgentRepository agents,
            AgentInbox inbox,
            ActivityRepository activity,
            AgentLauncher launcher,
            HostLog log) {
        this.agents = agents;
        this.inbox = inbox;
        this.activity = activity;
        this.launcher = launcher;
        this.limiter = new RuntimeLimiter(config.get().maxLiveRuntimes());
        this.log = log;
    }

    AgentWorker create(HostedAgent agent, String preamble) {
        return new AgentWorker(agent, preamble, agents, inbox, activity, launcher, limiter, log);
    }
}

package dev.roomyx.host;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.chat.LocalReplyRepository;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.rooms.HostedRooms;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.host.supervision.AgentLauncher;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.host.team.TeamService;
import dev.roomyx.host.teammate.AgentQueries;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.host.teammate.WorktreeService;
import dev.roomyx.host.workflow.WorkflowService;
import dev.roomyx.install.Machine;
import java.time.Clock;
import java.time.Duration;

/** The parts of a host that its tools call. */
record Services(
        AgentRepository roll,
        AgentInbox inbox,
        ActivityRepository activity,
        LocalReplyRepository replies,
        AgentSupervisor supervisor,
        TeammateService teammates,
        AgentQueries directory,
        TeamService teams,
        CronJobs cron,
        WorkflowService workflows,
        HostedRooms rooms) {

    private static final Duration SCRIPT_STEP_LIMIT = Duration.ofSeconds(10);

    static Services assemble(
            HostConfig config,
            HostRoot root,
            HostDatabase store,
            AgentRepository roll,
            AgentLauncher launcher,
            Machine machine,
            Surroundings surroundings) {
        Clock clock = machine.clock();
        AgentInbox inbox = new AgentInbox(store, root);
        ActivityRepository activity = new ActivityRepository(store, clock);
        AgentSupervisor supervisor = new AgentSupervisor(
                roll, inbox, activity, launcher, config.maxLiveRuntimes(), new HostLog(root, clock));
        WorktreeService workplaces = new WorktreeService(surroundings.environment());
        TeammateService teammates = new TeammateService(config, store, roll, inbox, supervisor, workplaces);
        CronJobs cron = new CronJobs(store, inbox, clock);
        WorkflowService workflows = new WorkflowService(store, inbox, teammates, clock, SCRIPT_STEP_LIMIT);
        TeamService teams = new TeamService(teammates, roll, inbox, supervisor, workplaces, leader -> {
            cron.disableAllOf(leader);
            workflows.stopAllOf(leader);
        });
        return new Services(
                roll,
                inbox,
                activity,
                new LocalReplyRepository(store),
                supervisor,
                teammates,
                new AgentQueries(roll, inbox),
                teams,
                cron,
                workflows,
                new HostedRooms(config, root, store, inbox, machine, surroundings));
    }
}

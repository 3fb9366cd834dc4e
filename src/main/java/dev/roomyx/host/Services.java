package dev.roomyx.host;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.inbox.Activity;
import dev.roomyx.host.inbox.Inbox;
import dev.roomyx.host.inbox.Launcher;
import dev.roomyx.host.inbox.Roll;
import dev.roomyx.host.inbox.Supervisor;
import dev.roomyx.host.rooms.HostedRooms;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.host.store.Replies;
import dev.roomyx.host.store.Store;
import dev.roomyx.host.team.Teams;
import dev.roomyx.host.teammate.Directory;
import dev.roomyx.host.teammate.Teammates;
import dev.roomyx.host.teammate.Workplaces;
import dev.roomyx.host.workflow.Workflows;
import dev.roomyx.install.Machine;
import java.time.Clock;
import java.time.Duration;

/** The parts of a host that its tools call. */
record Services(
        Roll roll,
        Inbox inbox,
        Activity activity,
        Replies replies,
        Supervisor supervisor,
        Teammates teammates,
        Directory directory,
        Teams teams,
        CronJobs cron,
        Workflows workflows,
        HostedRooms rooms) {

    private static final Duration SCRIPT_STEP_LIMIT = Duration.ofSeconds(10);

    static Services assemble(
            HostConfig config,
            HostRoot root,
            Store store,
            Roll roll,
            Launcher launcher,
            Machine machine,
            Surroundings surroundings) {
        Clock clock = machine.clock();
        Inbox inbox = new Inbox(store, root);
        Activity activity = new Activity(store, clock);
        Supervisor supervisor =
                new Supervisor(roll, inbox, activity, launcher, config.maxLiveRuntimes(), new HostLog(root, clock));
        Workplaces workplaces = new Workplaces(surroundings.environment());
        Teammates teammates = new Teammates(config, store, roll, inbox, supervisor, workplaces);
        CronJobs cron = new CronJobs(store, inbox, clock);
        Workflows workflows = new Workflows(store, inbox, teammates, clock, SCRIPT_STEP_LIMIT);
        Teams teams = new Teams(teammates, roll, inbox, supervisor, workplaces, leader -> {
            cron.disableAllOf(leader);
            workflows.stopAllOf(leader);
        });
        return new Services(
                roll,
                inbox,
                activity,
                new Replies(store),
                supervisor,
                teammates,
                new Directory(roll, inbox),
                teams,
                cron,
                workflows,
                new HostedRooms(config, root, store, inbox, machine, surroundings));
    }
}

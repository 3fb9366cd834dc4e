package dev.roomyx.host.team;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.InboxMessage;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.host.teammate.SpawnRequest;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.host.teammate.WorktreeService;
import dev.roomyx.host.workflow.WorkflowService;
import dev.roomyx.json.JsonObject;
import dev.roomyx.process.DaemonThreads;
import dev.roomyx.process.Sleeper;
import java.util.List;
import java.util.Objects;

/** Creates and dissolves teams. */
public final class TeamService {
    /** Lets a leader that dissolves its own team get the receipt before its runtime ends. */
    private static final long RECEIPT_MILLIS = 500;

    private final TeammateService teammates;
    private final AgentRepository agents;
    private final AgentInbox inbox;
    private final AgentSupervisor supervisor;
    private final WorktreeService worktrees;
    private final CronJobs cronJobs;
    private final WorkflowService workflows;

    TeamService(
            TeammateService teammates,
            AgentRepository agents,
            AgentInbox inbox,
            AgentSupervisor supervisor,
            WorktreeService worktrees,
            CronJobs cronJobs,
            WorkflowService workflows) {
        this.teammates = teammates;
        this.agents = agents;
        this.inbox = inbox;
        this.supervisor = supervisor;
        this.worktrees = worktrees;
        this.cronJobs = cronJobs;
        this.workflows = workflows;
    }

    JsonObject create(HostedAgent dispatcher, SpawnRequest leader) {
        HostedAgent spawned = teammates.spawn(dispatcher, leader);
        return new JsonObject().put("team_name", spawned.name()).putAll(spawned);
    }

    /** Dissolves the leader's own team, after it has had the receipt. Its dispatcher is told how that ended. */
    JsonObject dissolveSoon(HostedAgent leader, String note, boolean force) {
        check(leader, note, force);
        DaemonThreads.start("dissolve", () -> {
            Sleeper.millis(RECEIPT_MILLIS);
            String outcome = "The team " + leader.name() + " has dissolved itself: " + note;
            try {
                dissolve(leader, note, force);
            } catch (RoomyxException e) {
                outcome = e.getMessage();
            }
            inbox.accept(requireNonNull(leader.ownerId()), InboxMessage.system(outcome));
        });
        return new JsonObject().put("team_name", leader.name()).put("status", "dissolving");
    }

    /** Stops and closes a team. Unsaved work in its managed worktree leaves it open, unless {@code force} is set. */
    JsonObject dissolve(HostedAgent leader, String note, boolean force) {
        return teammates.withDispatcherLock(leader, () -> {
            check(leader, note, force);
            List<HostedAgent> team = agents.openUnder(leader.dispatcher()).stream()
                    .filter(agent -> agent.id() == leader.id() || Objects.equals(agent.ownerId(), leader.id()))
                    .toList();
            supervisor.stop(team);
            boolean removed;
            try {
                // Its agents may have written until the moment that they stopped.
                check(leader, note, force);
                removed = worktrees.remove(leader, force);
            } catch (RoomyxException e) {
                team.forEach(supervisor::supervise);
                throw e;
            }
            cronJobs.disableAllOf(leader);
            workflows.stopAllOf(leader);
            team.forEach(agent -> supervisor.close(agent, note));
            return new JsonObject()
                    .put("team_name", leader.name())
                    .put("status", AgentState.CLOSED.word())
                    .put("worktree", leader.worktree() == null ? null : removed ? "removed" : "kept");
        });
    }

    private void check(HostedAgent leader, String note, boolean force) {
        SpawnRequest.requireText("note", note, 2_000);
        String unsaved = force ? null : worktrees.unsavedWork(leader);
        if (unsaved != null) {
            throw new RoomyxException("The team " + leader.name() + " stays open: its worktree has " + unsaved
                    + ". Commit the work, or pass force to give it up.");
        }
    }
}

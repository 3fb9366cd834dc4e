package dev.roomyx.host.team;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.inbox.Agent;
import dev.roomyx.host.inbox.AgentState;
import dev.roomyx.host.inbox.Inbox;
import dev.roomyx.host.inbox.Input;
import dev.roomyx.host.inbox.Roll;
import dev.roomyx.host.inbox.Supervisor;
import dev.roomyx.host.teammate.Hiring;
import dev.roomyx.host.teammate.Teammates;
import dev.roomyx.host.teammate.Workplaces;
import dev.roomyx.json.JsonObject;
import dev.roomyx.storage.Daemons;
import dev.roomyx.storage.Pause;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Creates and dissolves teams. */
public final class Teams {
    /** Lets a leader that dissolves its own team get the receipt before its runtime ends. */
    private static final long RECEIPT_MILLIS = 500;

    private final Teammates teammates;
    private final Roll roll;
    private final Inbox inbox;
    private final Supervisor supervisor;
    private final Workplaces workplaces;
    private final Consumer<Agent> endAllItStarted;

    /** Calls {@code endAllItStarted} with the leader of a team that is being closed. */
    public Teams(
            Teammates teammates,
            Roll roll,
            Inbox inbox,
            Supervisor supervisor,
            Workplaces workplaces,
            Consumer<Agent> endAllItStarted) {
        this.teammates = teammates;
        this.roll = roll;
        this.inbox = inbox;
        this.supervisor = supervisor;
        this.workplaces = workplaces;
        this.endAllItStarted = endAllItStarted;
    }

    JsonObject create(Agent dispatcher, Hiring leader) {
        Agent hired = teammates.hire(dispatcher, leader, added -> {});
        return new JsonObject().put("team_name", hired.name()).putAll(hired);
    }

    /** Dissolves the leader's own team, after it has had the receipt. Its dispatcher is told how that ended. */
    JsonObject dissolveSoon(Agent leader, String note, boolean force) {
        check(leader, note, force);
        Daemons.start("dissolve", () -> {
            Pause.millis(RECEIPT_MILLIS);
            String outcome = "The team " + leader.name() + " has dissolved itself: " + note;
            try {
                dissolve(leader, note, force);
            } catch (RoomyxException e) {
                outcome = e.getMessage();
            }
            inbox.accept(requireNonNull(leader.ownerId()), Input.system(outcome));
        });
        return new JsonObject().put("team_name", leader.name()).put("status", "dissolving");
    }

    /** Stops and closes a team. Unsaved work in its managed worktree leaves it open, unless {@code force} is set. */
    JsonObject dissolve(Agent leader, String note, boolean force) {
        return teammates.exclusively(leader, () -> {
            check(leader, note, force);
            List<Agent> team = roll.openUnder(leader.dispatcher()).stream()
                    .filter(agent -> agent.id() == leader.id() || Objects.equals(agent.ownerId(), leader.id()))
                    .toList();
            supervisor.halt(team);
            boolean removed;
            try {
                // Its agents may have written until the moment that they stopped.
                check(leader, note, force);
                removed = workplaces.remove(leader, force);
            } catch (RoomyxException e) {
                team.forEach(supervisor::attend);
                throw e;
            }
            endAllItStarted.accept(leader);
            team.forEach(agent -> supervisor.close(agent, note));
            return new JsonObject()
                    .put("team_name", leader.name())
                    .put("status", AgentState.CLOSED.word())
                    .put("worktree", leader.worktree() == null ? null : removed ? "removed" : "kept");
        });
    }

    private void check(Agent leader, String note, boolean force) {
        Hiring.checked("note", note, 2_000);
        String unsaved = force ? null : workplaces.unsavedWork(leader);
        if (unsaved != null) {
            throw new RoomyxException("The team " + leader.name() + " stays open: its worktree has " + unsaved
                    + ". Commit the work, or pass force to give it up.");
        }
    }
}

package dev.roomyx.host.teammate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.agent.NewAgent;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.InboxMessage;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts, reaches and closes the agents under an owner. Each call checks that the caller may see the agent that it names. */
public final class TeammateService {
    private final HostConfig config;
    private final HostDatabase store;
    private final AgentRepository roll;
    private final AgentInbox inbox;
    private final AgentSupervisor supervisor;
    private final WorktreeService workplaces;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    public TeammateService(
            HostConfig config,
            HostDatabase store,
            AgentRepository roll,
            AgentInbox inbox,
            AgentSupervisor supervisor,
            WorktreeService workplaces) {
        this.config = config;
        this.store = store;
        this.roll = roll;
        this.inbox = inbox;
        this.supervisor = supervisor;
        this.workplaces = workplaces;
    }

    /** Runs {@code work} while nothing else under this dispatcher is hired, reopened or closed. */
    public <T> T exclusively(HostedAgent anyone, Supplier<T> work) {
        Object lock = locks.computeIfAbsent(anyone.dispatcher(), dispatcher -> new Object());
        synchronized (lock) {
            return work.get();
        }
    }

    /** Adds an agent and its first task, both or neither. {@code before} sees the agent before its task can start. */
    public HostedAgent hire(HostedAgent owner, SpawnRequest hiring, Consumer<HostedAgent> before) {
        String runtime = config.agent(requireNonNullElse(hiring.runtime(), owner.runtime()))
                .id();
        if (hiring.repo() != null && owner.role() != AgentRole.DISPATCHER) {
            throw new RoomyxException("Only a dispatcher may pass repo. A team's members work in its directory.");
        }
        return exclusively(owner, () -> {
            requireOpen(owner);
            String name = roll.freeName(owner.dispatcher(), hiring.namePrefix());
            WorktreeService.Place place = owner.role() == AgentRole.DISPATCHER
                    ? workplaces.prepare(Path.of(owner.directory()), name, hiring.repo())
                    : new WorktreeService.Place(Path.of(owner.directory()), null);
            store.atomically(() -> {
                HostedAgent added = roll.add(
                        owner,
                        new NewAgent(
                                name,
                                hiring.role(),
                                runtime,
                                requireNonNullElse(hiring.identity(), ""),
                                hiring.intent(),
                                place.directory(),
                                place.worktree(),
                                hiring.replySchema() == null
                                        ? null
                                        : hiring.replySchema().toString()));
                before.accept(added);
                if (hiring.prompt() != null) {
                    inbox.accept(added.id(), InboxMessage.task(owner, added, hiring.prompt()));
                    roll.enter(added, AgentState.STARTING, "");
                }
            });
            HostedAgent agent = roll.named(owner.dispatcher(), name).orElseThrow();
            supervisor.attend(agent);
            return agent;
        });
    }

    private void requireOpen(HostedAgent caller) {
        if (roll.get(caller.id()).state() == AgentState.CLOSED) {
            throw new RoomyxException(caller.name() + " is closed.");
        }
    }

    /** One of the caller's own agents in this role. */
    public HostedAgent owned(HostedAgent caller, AgentRole role, String name) {
        return roll.named(caller.dispatcher(), name)
                .filter(agent -> agent.role() == role && Objects.equals(agent.ownerId(), caller.id()))
                .orElseThrow(() -> new RoomyxException("You have no " + (role == AgentRole.LEADER ? "team" : "teammate")
                        + " named \"" + name + "\". The list tool names those that you have."));
    }

    /** A member's owner, or one of its peers. */
    public HostedAgent nextTo(HostedAgent member, String name) {
        HostedAgent owner = ownerOf(member);
        if (name.equals(member.name())) {
            throw new RoomyxException("That is your own name.");
        }
        return name.equals(owner.name()) ? owner : owned(owner, AgentRole.MEMBER, name);
    }

    public HostedAgent ownerOf(HostedAgent agent) {
        return roll.get(requireNonNull(agent.ownerId()));
    }

    /** Admits a task, and does not wait for its turn. A closed teammate is reopened in its old conversation. */
    public JsonObject send(HostedAgent from, HostedAgent to, String prompt, @Nullable String intent) {
        InboxMessage task = InboxMessage.task(from, to, SpawnRequest.checkedPrompt(prompt));
        String newIntent = intent == null || !task.answered() ? null : SpawnRequest.checked("intent", intent, 2_000);
        return exclusively(from, () -> {
            requireOpen(from);
            if (roll.get(to.id()).state() == AgentState.CLOSED) {
                if (to.role() == AgentRole.LEADER) {
                    throw new RoomyxException("The team " + to.name() + " was dissolved. Create a new one.");
                }
                workplaces.restore(to);
                roll.reopen(to);
            }
            if (newIntent != null) {
                roll.setIntent(to, newIntent);
            }
            inbox.accept(to.id(), task);
            supervisor.attend(to);
            HostedAgent now = roll.get(to.id());
            return new JsonObject()
                    .put("name", to.name())
                    .put("status", (now.state() == AgentState.STOPPED ? AgentState.STARTING : now.state()).word())
                    .put("error", now.state() == AgentState.DEGRADED ? now.note() : null);
        });
    }

    /** Stops a teammate and keeps its record, and also its worktree if that holds unsaved work. */
    public JsonObject close(HostedAgent teammate, String note) {
        SpawnRequest.checked("note", note, 2_000);
        return exclusively(teammate, () -> {
            JsonObject result = new JsonObject()
                    .put("name", teammate.name())
                    .put("status", AgentState.CLOSED.word())
                    .put("cancelled_inputs", supervisor.close(teammate, note));
            String unsaved = workplaces.unsavedWork(teammate);
            if (unsaved != null) {
                return result.put("worktree", "kept at " + teammate.directory() + ", because it has " + unsaved);
            }
            return result.put(
                    "worktree",
                    teammate.worktree() == null ? null : workplaces.remove(teammate, false) ? "removed" : "kept");
        });
    }
}

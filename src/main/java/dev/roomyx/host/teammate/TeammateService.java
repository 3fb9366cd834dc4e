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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts, reaches and closes the agents under an owner. Each call checks that the caller may see the agent that it names. */
public final class TeammateService {
    private final HostConfig config;
    private final HostDatabase database;
    private final AgentRepository agents;
    private final AgentInbox inbox;
    private final AgentSupervisor supervisor;
    private final WorktreeService worktrees;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    public TeammateService(
            HostConfig config,
            HostDatabase database,
            AgentRepository agents,
            AgentInbox inbox,
            AgentSupervisor supervisor,
            WorktreeService worktrees) {
        this.config = config;
        this.database = database;
        this.agents = agents;
        this.inbox = inbox;
        this.supervisor = supervisor;
        this.worktrees = worktrees;
    }

    /** Runs {@code work} while nothing else under this dispatcher is hired, reopened or closed. */
    public <T> T withDispatcherLock(HostedAgent anyone, Supplier<T> work) {
        Object lock = locks.computeIfAbsent(anyone.dispatcher(), dispatcher -> new Object());
        synchronized (lock) {
            return work.get();
        }
    }

    /** Adds an agent and its first task, both or neither. {@code before} sees the agent before its task can start. */
    public HostedAgent spawn(HostedAgent owner, SpawnRequest request) {
        String runtime = config.agent(requireNonNullElse(request.runtime(), owner.runtime()))
                .id();
        if (request.repo() != null && owner.role() != AgentRole.DISPATCHER) {
            throw new RoomyxException("Only a dispatcher may pass repo. A team's members work in its directory.");
        }
        return withDispatcherLock(owner, () -> {
            requireOpen(owner);
            String name = agents.unusedName(owner.dispatcher(), request.namePrefix());
            WorktreeService.AgentDirectory workplace = owner.role() == AgentRole.DISPATCHER
                    ? worktrees.prepare(Path.of(owner.directory()), name, request.repo())
                    : new WorktreeService.AgentDirectory(Path.of(owner.directory()), null);
            database.atomically(() -> {
                HostedAgent added = agents.add(
                        owner,
                        new NewAgent(
                                name,
                                request.role(),
                                runtime,
                                requireNonNullElse(request.identity(), ""),
                                request.intent(),
                                workplace.directory(),
                                workplace.worktree(),
                                request.replySchema() == null
                                        ? null
                                        : request.replySchema().toString()));

                if (request.prompt() != null) {
                    inbox.accept(added.id(), InboxMessage.task(owner, added, request.prompt()));
                    agents.changeState(added, AgentState.STARTING, "");
                }
            });
            HostedAgent agent = agents.findByName(owner.dispatcher(), name).orElseThrow();
            supervisor.supervise(agent);
            return agent;
        });
    }

    private void requireOpen(HostedAgent caller) {
        if (agents.get(caller.id()).state() == AgentState.CLOSED) {
            throw new RoomyxException(caller.name() + " is closed.");
        }
    }

    /** One of the caller's own agents in this role. */
    public HostedAgent findOwned(HostedAgent caller, AgentRole role, String name) {
        return agents.findByName(caller.dispatcher(), name)
                .filter(agent -> agent.role() == role && Objects.equals(agent.ownerId(), caller.id()))
                .orElseThrow(() -> new RoomyxException("You have no " + (role == AgentRole.LEADER ? "team" : "teammate")
                        + " named \"" + name + "\". The list tool names those that you have."));
    }

    /** A member's owner, or one of its peers. */
    public HostedAgent ownerOrPeer(HostedAgent member, String name) {
        HostedAgent owner = ownerOf(member);
        if (name.equals(member.name())) {
            throw new RoomyxException("That is your own name.");
        }
        return name.equals(owner.name()) ? owner : findOwned(owner, AgentRole.MEMBER, name);
    }

    public HostedAgent ownerOf(HostedAgent agent) {
        return agents.get(requireNonNull(agent.ownerId()));
    }

    /** Admits a task, and does not wait for its turn. A closed teammate is reopened in its old conversation. */
    public JsonObject send(HostedAgent from, HostedAgent to, String prompt, @Nullable String intent) {
        InboxMessage task = InboxMessage.task(from, to, SpawnRequest.requirePrompt(prompt));
        String newIntent =
                intent == null || !task.answered() ? null : SpawnRequest.requireText("intent", intent, 2_000);
        return withDispatcherLock(from, () -> {
            requireOpen(from);
            if (agents.get(to.id()).state() == AgentState.CLOSED) {
                if (to.role() == AgentRole.LEADER) {
                    throw new RoomyxException("The team " + to.name() + " was dissolved. Create a new one.");
                }
                worktrees.restore(to);
                agents.reopen(to);
            }
            if (newIntent != null) {
                agents.setIntent(to, newIntent);
            }
            inbox.accept(to.id(), task);
            supervisor.supervise(to);
            HostedAgent now = agents.get(to.id());
            return new JsonObject()
                    .put("name", to.name())
                    .put("status", (now.state() == AgentState.STOPPED ? AgentState.STARTING : now.state()).word())
                    .put("error", now.state() == AgentState.DEGRADED ? now.note() : null);
        });
    }

    /** Stops a teammate and keeps its record, and also its worktree if that holds unsaved work. */
    public JsonObject close(HostedAgent teammate, String note) {
        SpawnRequest.requireText("note", note, 2_000);
        return withDispatcherLock(teammate, () -> {
            JsonObject result = new JsonObject()
                    .put("name", teammate.name())
                    .put("status", AgentState.CLOSED.word())
                    .put("cancelled_inputs", supervisor.close(teammate, note));
            String unsaved = worktrees.unsavedWork(teammate);
            if (unsaved != null) {
                return result.put("worktree", "kept at " + teammate.directory() + ", because it has " + unsaved);
            }
            return result.put(
                    "worktree",
                    teammate.worktree() == null ? null : worktrees.remove(teammate, false) ? "removed" : "kept");
        });
    }
}

package dev.roomyx.host.agent;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.store.HostLog;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.RandomIds;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Repository;

/**
 * Stores hosted agents and their changes of state. Closed agents are kept for {@code history}, so no name is used
 * twice.
 */
@Repository
public final class AgentRepository {
    private static final int CHANGES_KEPT = 20;

    /** A change of an agent's state. */
    public record StateChange(String at, AgentState state, String note) implements ToJson {
        @Override
        public JsonObject toJson() {
            return new JsonObject().put("at", at).put("status", state.word()).put("note", note.isEmpty() ? null : note);
        }
    }

    private final HostDatabase database;
    private final HostLog log;
    private final Clock clock;

    AgentRepository(HostDatabase database, HostLog log, Clock clock) {
        this.database = database;
        this.log = log;
        this.clock = clock;
    }

    /**
     * Adds a dispatcher, or updates it from the config. If its runtime or its folder has changed, its conversation is
     * forgotten, since that could not be resumed.
     */
    public HostedAgent upsertDispatcher(DispatcherConfig config) {
        database.update(
                """
                insert into agents (dispatcher, name, role, runtime, directory, created_at) values (?, ?, 'DISPATCHER', ?, ?, ?)
                on conflict (dispatcher, name) do update set runtime = excluded.runtime, directory = excluded.directory,
                  conversation = iif(runtime = excluded.runtime and directory = excluded.directory, conversation, null)""", config.id(), config.id(), config.runtime(), config.cwd().toString(), Timestamps.now(clock));
        return findByName(config.id(), config.id()).orElseThrow();
    }

    /**
     * Makes a name from a prefix and a random suffix, which no agent under this dispatcher has had.
     *
     * @throws RoomyxException if the prefix has no usable character, or is too long
     */
    public String unusedName(String dispatcher, String prefix) {
        String stem =
                prefix.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        if (stem.isEmpty() || stem.length() > 40) {
            throw new RoomyxException("name_prefix must have from 1 to 40 ASCII letters, digits and dashes.");
        }
        String name;
        do {
            name = RandomIds.random(stem + "-", 5);
        } while (findByName(dispatcher, name).isPresent());
        return name;
    }

    /** Stores a new agent under its owner's dispatcher, as stopped. */
    public HostedAgent add(HostedAgent owner, NewAgent agent) {
        database.update(
                """
                insert into agents (dispatcher, name, role, owner_id, runtime, identity, intent, directory, worktree, reply_schema, created_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                owner.dispatcher(),
                agent.name(),
                agent.role().name(),
                owner.id(),
                agent.runtime(),
                agent.identity(),
                agent.intent(),
                agent.directory().toString(),
                agent.worktree(),
                agent.replySchema(),
                Timestamps.now(clock));
        return findByName(owner.dispatcher(), agent.name()).orElseThrow();
    }

    /** The agent with this id as it is stored now. It must exist. */
    public HostedAgent get(long id) {
        return database.first(HostedAgent.class, "select * from agents where id = ?", id)
                .orElseThrow();
    }

    public Optional<HostedAgent> findByName(String dispatcher, String name) {
        return database.first(
                HostedAgent.class, "select * from agents where dispatcher = ? and name = ?", dispatcher, name);
    }

    /** The leader of the team with this name; empty if there is no such team, or it has been dissolved. */
    public Optional<HostedAgent> findOpenTeam(String dispatcher, String name) {
        return findByName(dispatcher, name)
                .filter(agent -> agent.role() == AgentRole.LEADER && agent.state() != AgentState.CLOSED);
    }

    /** A dispatcher and the agents under it that are not closed, oldest first. */
    public List<HostedAgent> openUnder(String dispatcher) {
        return database.list(
                HostedAgent.class,
                "select * from agents where dispatcher = ? and state <> 'CLOSED' order by id",
                dispatcher);
    }

    /**
     * Up to {@code count} of an owner's agents that have this role, an id below {@code beforeId}, and pass
     * {@code wanted}. The newest come first.
     */
    public List<HostedAgent> ownedBy(
            long ownerId, AgentRole role, long beforeId, int count, Predicate<HostedAgent> wanted) {
        List<HostedAgent> newestFirst = database.list(
                HostedAgent.class,
                "select * from agents where owner_id = ? and role = ? and id < ? order by id desc",
                ownerId,
                role.name(),
                beforeId);
        return newestFirst.stream().filter(wanted).limit(count).toList();
    }

    /**
     * Sets an agent's state and note, and records the change if there is one. A closed agent stays closed until
     * {@link #reopen}.
     */
    public void changeState(HostedAgent agent, AgentState state, String note) {
        database.atomically(() -> {
            int changed = database.update(
                    "update agents set state = ?, note = ? where id = ? and state <> 'CLOSED' and (state <> ? or note <> ?)",
                    state.name(),
                    note,
                    agent.id(),
                    state.name(),
                    note);
            if (changed > 0) {
                recordChange(agent, state, note);
            }
        });
    }

    private void recordChange(HostedAgent agent, AgentState state, String note) {
        database.update(
                "insert into state_changes (agent_id, at, state, note) values (?, ?, ?, ?)",
                agent.id(),
                Timestamps.now(clock),
                state.name(),
                note);
        database.update(
                "delete from state_changes where agent_id = ? and id not in (select id from state_changes where agent_id = ? order by id desc limit ?)",
                agent.id(),
                agent.id(),
                CHANGES_KEPT);
        // An agent wrote the note of a closing, and the log holds nothing that agents say.
        boolean logNote = !note.isEmpty() && state != AgentState.CLOSED;
        log.append(agent.label() + " is " + state.word() + (logNote ? ": " + note : ""));
    }

    /** Makes a closed agent a stopped one. It does nothing to any other. */
    public void reopen(HostedAgent agent) {
        if (database.update("update agents set state = 'STOPPED' where id = ? and state = 'CLOSED'", agent.id()) > 0) {
            changeState(agent, AgentState.STOPPED, "reopened");
        }
    }

    /** An agent's latest 20 changes of state, oldest first. */
    public List<StateChange> changesOf(HostedAgent agent) {
        return database.list(
                StateChange.class,
                "select at, state, note from state_changes where agent_id = ? order by id",
                agent.id());
    }

    public void setIntent(HostedAgent agent, String intent) {
        database.update("update agents set intent = ? where id = ?", intent, agent.id());
    }

    /** Stores the id with which the agent's next runtime resumes. With {@code null} it starts a new conversation. */
    public void setConversation(HostedAgent agent, @Nullable String conversation) {
        database.update(
                "update agents set conversation = ? where id = ? and conversation is not ?",
                conversation,
                agent.id(),
                conversation);
    }
}

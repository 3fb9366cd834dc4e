package dev.roomyx.host.teammate;

import static java.util.Objects.requireNonNull;

import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.CursorPage;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Lists and describes an owner's teammates or teams. */
@Service
public final class AgentQueries {
    private static final int MAX_ROWS = 100;

    private final AgentRepository agents;
    private final AgentInbox inbox;

    AgentQueries(AgentRepository agents, AgentInbox inbox) {
        this.agents = agents;
        this.inbox = inbox;
    }

    /** One page of an owner's agents in a role, newest first. */
    public JsonObject list(
            HostedAgent owner, AgentRole role, boolean includeClosed, @Nullable Long limit, @Nullable String cursor) {
        Predicate<HostedAgent> wanted = agent -> includeClosed || isOpen(agent);
        return page(owner.id(), role, wanted, CursorPage.of(limit, cursor, MAX_ROWS), HostedAgent::toJson);
    }

    /** What a member may know: its owner, and one page of its peers, closed ones too. */
    JsonObject peers(HostedAgent member, @Nullable Long limit, @Nullable String cursor) {
        long ownerId = requireNonNull(member.ownerId());
        CursorPage paging = CursorPage.of(limit, cursor, MAX_ROWS);
        JsonObject peers =
                page(ownerId, AgentRole.MEMBER, agent -> agent.id() != member.id(), paging, AgentQueries::summary);
        return new JsonObject().put("owner", summary(agents.get(ownerId))).putAll(peers);
    }

    private static JsonObject summary(HostedAgent agent) {
        return new JsonObject()
                .put("name", agent.name())
                .put("status", agent.state().word())
                .put("intent", agent.intent());
    }

    /** Like {@link #list} with the closed agents, and each with its changes of state. */
    JsonObject history(
            HostedAgent owner, AgentRole role, HistoryFilter filter, @Nullable Long limit, @Nullable String cursor) {
        return page(
                owner.id(),
                role,
                filter.toPredicate(),
                CursorPage.of(limit, cursor, MAX_ROWS),
                agent -> agent.toJson().put("life_cycle", agents.changesOf(agent)));
    }

    /** Describes one agent in full. A leader's description lists its open members. */
    public JsonObject status(HostedAgent agent) {
        JsonObject status = agent.toJson()
                .put("identity", agent.identity().isEmpty() ? null : agent.identity())
                .put("pending_inputs", inbox.countPending(agent))
                .put("worktree", agent.worktree() == null ? null : Json.parse(agent.worktree()));
        if (agent.role() == AgentRole.LEADER) {
            status.put(
                    "members",
                    agents.ownedBy(agent.id(), AgentRole.MEMBER, Long.MAX_VALUE, MAX_ROWS, AgentQueries::isOpen));
        }
        return status;
    }

    private static boolean isOpen(HostedAgent agent) {
        return agent.state() != AgentState.CLOSED;
    }

    private JsonObject page(
            long ownerId,
            AgentRole role,
            Predicate<HostedAgent> wanted,
            CursorPage paging,
            Function<HostedAgent, JsonObject> toRow) {
        List<HostedAgent> fetched = agents.ownedBy(ownerId, role, paging.before(), paging.rowsToFetch(), wanted);
        List<JsonObject> rows = paging.visibleRows(fetched).stream().map(toRow).toList();
        String key = role == AgentRole.LEADER ? "teams" : "teammates";
        return paging.addCursor(new JsonObject().put(key, rows), fetched, HostedAgent::id);
    }
}

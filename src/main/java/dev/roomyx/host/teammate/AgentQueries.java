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

/** Lists and describes an owner's teammates or teams. */
public final class AgentQueries {
    private static final int MAX_ROWS = 100;

    private final AgentRepository agents;
    private final AgentInbox inbox;

    public AgentQueries(AgentRepository agents, AgentInbox inbox) {
        this.agents = agents;
        this.inbox = inbox;
    }

    public JsonObject list(
            HostedAgent owner, AgentRole role, boolean includeClosed, @Nullable Long limit, @Nullable String cursor) {
        return page(
                owner.id(),
                role,
                agent -> includeClosed || agent.state() != AgentState.CLOSED,
                CursorPage.of(limit, cursor, MAX_ROWS),
                HostedAgent::toJson);
    }

    /** A member's view: its owner apart, and its peers, closed ones too. */
    public JsonObject peers(HostedAgent member, @Nullable Long limit, @Nullable String cursor) {
        Function<HostedAgent, JsonObject> brief = agent -> new JsonObject()
                .put("name", agent.name())
                .put("status", agent.state().word())
                .put("intent", agent.intent());
        long owner = requireNonNull(member.ownerId());
        return new JsonObject()
                .put("owner", brief.apply(agents.get(owner)))
                .putAll(page(
                        owner,
                        AgentRole.MEMBER,
                        agent -> agent.id() != member.id(),
                        CursorPage.of(limit, cursor, MAX_ROWS),
                        brief));
    }

    JsonObject history(
            HostedAgent owner, AgentRole role, HistoryFilter filter, @Nullable Long limit, @Nullable String cursor) {
        return page(
                owner.id(),
                role,
                filter.toPredicate(),
                CursorPage.of(limit, cursor, MAX_ROWS),
                agent -> agent.toJson().put("life_cycle", agents.changesOf(agent)));
    }

    public JsonObject status(HostedAgent agent) {
        JsonObject status = agent.toJson()
                .put("identity", agent.identity().isEmpty() ? null : agent.identity())
                .put("pending_inputs", inbox.countPending(agent))
                .put("worktree", agent.worktree() == null ? null : Json.parse(agent.worktree()));
        return agent.role() != AgentRole.LEADER
                ? status
                : status.put(
                        "members",
                        agents.ownedBy(
                                agent.id(),
                                AgentRole.MEMBER,
                                Long.MAX_VALUE,
                                MAX_ROWS,
                                member -> member.state() != AgentState.CLOSED));
    }

    private JsonObject page(
            long owner,
            AgentRole role,
            Predicate<HostedAgent> wanted,
            CursorPage paging,
            Function<HostedAgent, JsonObject> row) {
        List<HostedAgent> fetched = agents.ownedBy(owner, role, paging.before(), paging.rowsToFetch(), wanted);
        return paging.addCursor(
                new JsonObject()
                        .put(
                                role == AgentRole.LEADER ? "teams" : "teammates",
                                paging.visibleRows(fetched).stream().map(row).toList()),
                fetched,
                HostedAgent::id);
    }
}

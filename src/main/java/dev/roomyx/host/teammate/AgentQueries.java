package dev.roomyx.host.teammate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.store.CursorPage;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lists and describes an owner's teammates or teams. */
public final class AgentQueries {
    private static final int MAX_ROWS = 100;

    /** What {@code history} may be narrowed by. Each is optional. */
    public record Query(
            @Nullable String name,
            @Nullable String status,
            @Nullable String runtime,
            @Nullable String repo,
            @Nullable String grep,
            @Nullable String since,
            @Nullable String until) {

        Predicate<HostedAgent> test() {
            AgentState state = status == null ? null : Keyword.parse(AgentState.values(), status, "status");
            Instant from = since == null ? Instant.MIN : instant("since", since, "T00:00:00Z");
            Instant to = until == null ? Instant.MAX : instant("until", until, "T23:59:59.999999999Z");
            Predicate<HostedAgent> wanted =
                    agent -> !Instant.parse(agent.createdAt()).isBefore(from)
                            && !Instant.parse(agent.createdAt()).isAfter(to);
            return wanted.and(agent -> state == null || agent.state() == state)
                    .and(agent -> name == null || agent.name().equals(name))
                    .and(agent -> runtime == null || agent.runtime().equals(runtime))
                    .and(agent -> has(agent.directory() + " " + requireNonNullElse(agent.worktree(), ""), repo))
                    .and(agent ->
                            has(String.join("\n", agent.name(), agent.intent(), agent.identity(), agent.note()), grep));
        }

        private static boolean has(String text, @Nullable String part) {
            return part == null || text.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
        }

        /** Reads a time, or a date to which {@code timeOfDay} is added. */
        private static Instant instant(String name, String text, String timeOfDay) {
            Instant instant = Timestamps.parse(text.length() == "2026-01-02".length() ? text + timeOfDay : text);
            if (instant == null) {
                throw new RoomyxException(
                        name + " must be a date or a time, such as 2026-01-02 or 2026-01-02T03:04:05Z.");
            }
            return instant;
        }
    }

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

    public JsonObject history(
            HostedAgent owner, AgentRole role, Query query, @Nullable Long limit, @Nullable String cursor) {
        return page(
                owner.id(),
                role,
                query.test(),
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

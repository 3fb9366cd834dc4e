package dev.roomyx.host.agent;

import dev.roomyx.host.store.CursorPage;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Repository;

/** Stores the latest 2,000 things that each agent was told, said and ran. It keeps no output of a tool. */
@Repository
public final class ActivityRepository {
    private static final int ENTRIES_KEPT = 2_000;
    private static final int MAX_MESSAGE_CHARS = 32_000;
    private static final int MAX_OTHER_CHARS = 4_000;

    private final HostDatabase database;
    private final Clock clock;

    ActivityRepository(HostDatabase database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Records that the agent was given an input, which came from {@code origin}. */
    public void addInput(HostedAgent agent, long inputId, String origin, String text) {
        add(agent, "input", shorten(text, MAX_OTHER_CHARS), origin, inputId);
    }

    public void addMessage(HostedAgent agent, String text) {
        add(agent, "message", shorten(text, MAX_MESSAGE_CHARS), "", null);
    }

    public void addToolCall(HostedAgent agent, String toolName, String detail) {
        add(agent, "tool", toolName, shorten(detail, MAX_OTHER_CHARS), null);
    }

    /** Records something that happened to the agent, such as a failed turn. */
    public void addNote(HostedAgent agent, String text) {
        add(agent, "note", shorten(text, MAX_OTHER_CHARS), "", null);
    }

    /** Records that a person has reset the agent. {@link #latestFinished} returns nothing from before that. */
    public void addReset(HostedAgent agent) {
        add(agent, "reset", "A person started a new conversation.", "", null);
    }

    private static String shorten(String text, int maxChars) {
        return text.length() > maxChars ? text.substring(0, maxChars) + "…" : text;
    }

    private void add(HostedAgent agent, String kind, String text, String detail, @Nullable Long inputId) {
        database.atomically(() -> {
            database.update(
                    "insert into activity (agent_id, kind, text, detail, input_id, at) values (?, ?, ?, ?, ?, ?)",
                    agent.id(),
                    kind,
                    text,
                    detail,
                    inputId,
                    Timestamps.now(clock));
            database.update(
                    "delete from activity where agent_id = ? and id <= (select id from activity where agent_id = ? order by id desc limit 1 offset ?)",
                    agent.id(),
                    agent.id(),
                    ENTRIES_KEPT);
        });
    }

    /** The latest {@code count} entries with an id above {@code afterId}, oldest first. */
    public List<ActivityEntry> latest(HostedAgent agent, long afterId, long count) {
        return database.list(
                ActivityEntry.class,
                "select * from (select * from activity where agent_id = ? and id > ? order by id desc limit ?) order by id",
                agent.id(),
                afterId,
                count);
    }

    /** Like {@link #latest}, since the last reset, and without the host's notes and the inputs that the agent has not finished. */
    public List<ActivityEntry> latestFinished(HostedAgent agent, int count) {
        return database.list(ActivityEntry.class, """
                select * from (
                  select activity.* from activity left join inbox on inbox.id = input_id
                  where activity.agent_id = ? and kind <> 'note' and (input_id is null or state = 'DONE')
                    and activity.id > (select coalesce(max(id), 0) from activity where agent_id = ? and kind = 'reset')
                  order by activity.id desc limit ?)
                order by id""", agent.id(), agent.id(), count);
    }

    /** The result of the {@code last} tool: an agent's latest messages and tool calls, oldest first, and a cursor to earlier ones. */
    public JsonObject last(HostedAgent agent, CursorPage paging, boolean withTools) {
        List<ActivityEntry> fetched = database.list(
                ActivityEntry.class,
                "select * from activity where agent_id = ? and id < ? and (kind = 'message' or (? and kind = 'tool')) order by id desc limit ?",
                agent.id(),
                paging.before(),
                withTools,
                paging.rowsToFetch());
        List<JsonObject> page = paging.visibleRows(fetched).stream()
                .sorted(Comparator.comparingLong(ActivityEntry::id))
                .map(ActivityEntry::toJsonForOwner)
                .toList();
        JsonObject result = new JsonObject()
                .put("name", agent.name())
                .put("status", agent.state().word())
                .put("entries", page);
        return paging.addCursor(result, fetched, ActivityEntry::id);
    }
}

package dev.roomyx.host.agent;

import dev.roomyx.host.store.CursorPage;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Timestamps;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;

/** Stores each agent's latest 2,000 messages and tool calls. Of a call it keeps the name, and no argument or output. */
public final class ActivityRepository {
    private static final int ENTRIES_KEPT = 2_000;
    private static final int MAX_CHARS = 32_000;

    record Entry(long id, String kind, String text, String at) implements ToJson {
        @Override
        public JsonObject toJson() {
            return new JsonObject()
                    .put("kind", kind)
                    .put(kind.equals("tool") ? "name" : "text", text)
                    .put("at", at);
        }
    }

    private final HostDatabase database;
    private final Clock clock;

    public ActivityRepository(HostDatabase database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    public void addMessage(HostedAgent agent, String text) {
        add(agent, "message", text);
    }

    public void addToolCall(HostedAgent agent, String toolName) {
        add(agent, "tool", toolName);
    }

    private void add(HostedAgent agent, String kind, String text) {
        String storedText = text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + "…" : text;
        database.atomically(() -> {
            database.update(
                    "insert into activity (agent_id, kind, text, at) values (?, ?, ?, ?)",
                    agent.id(),
                    kind,
                    storedText,
                    Timestamps.now(clock));
            database.update(
                    "delete from activity where agent_id = ? and id <= (select id from activity where agent_id = ? order by id desc limit 1 offset ?)",
                    agent.id(),
                    agent.id(),
                    ENTRIES_KEPT);
        });
    }

    /** The result of the {@code last} tool: an agent's latest entries, oldest first, and a cursor to earlier ones. */
    public JsonObject last(HostedAgent agent, CursorPage paging, boolean withTools) {
        List<Entry> fetched = database.list(
                Entry.class,
                "select * from activity where agent_id = ? and id < ? and (? or kind <> 'tool') order by id desc limit ?",
                agent.id(),
                paging.before(),
                withTools,
                paging.rowsToFetch());
        List<Entry> page = paging.visibleRows(fetched).stream()
                .sorted(Comparator.comparingLong(Entry::id))
                .toList();
        JsonObject result = new JsonObject()
                .put("name", agent.name())
                .put("status", agent.state().word())
                .put("entries", page);
        return paging.addCursor(result, fetched, Entry::id);
    }
}

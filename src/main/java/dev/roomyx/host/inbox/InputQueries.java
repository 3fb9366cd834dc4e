package dev.roomyx.host.inbox;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Repository;

/** Lists and counts the inputs that agents have not finished. */
@Repository
public final class InputQueries {
    private static final String UNFINISHED = """
            select inbox.id, agent_id, dispatcher, name as agent, source, inbox.state, deliveries, substr(body, 1, 400) as body, error, accepted_at
            from inbox join agents on agents.id = agent_id where inbox.state in ('PENDING', 'PARKED')""";

    /** An input that is no longer tried, with the error of its last failure. */
    public record ParkedInput(long id, String agent, String source, String error) implements ToJson {
        @Override
        public JsonObject toJson() {
            return new JsonObject()
                    .put("id", id)
                    .put("agent", agent)
                    .put("source", source)
                    .put("error", error);
        }
    }

    private final HostDatabase database;

    InputQueries(HostDatabase database) {
        this.database = database;
    }

    public List<UnfinishedInput> unfinishedUnder(String dispatcher) {
        return database.list(UnfinishedInput.class, UNFINISHED + " and dispatcher = ? order by inbox.id", dispatcher);
    }

    public Optional<UnfinishedInput> findUnfinished(long id) {
        return database.first(UnfinishedInput.class, UNFINISHED + " and inbox.id = ?", id);
    }

    public List<ParkedInput> parkedUnder(String dispatcher) {
        return database.list(
                ParkedInput.class,
                "select inbox.id, name as agent, source, error from inbox join agents on agents.id = agent_id where inbox.state = 'PARKED' and dispatcher = ? order by inbox.id",
                dispatcher);
    }

    /**
     * How many inputs each agent under a dispatcher has not finished, by agent id. It is one query, because separate
     * ones could miss a task that turns into a report between them.
     */
    public Map<Long, Long> countPendingUnder(String dispatcher) {
        List<Long> agentIds = database.list(
                Long.class,
                "select agent_id from inbox join agents on agents.id = agent_id where inbox.state = 'PENDING' and dispatcher = ?",
                dispatcher);
        return agentIds.stream().collect(groupingBy(agentId -> agentId, counting()));
    }
}

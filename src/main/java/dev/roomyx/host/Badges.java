package dev.roomyx.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.host.inbox.Agent;
import dev.roomyx.host.inbox.AgentState;
import dev.roomyx.host.inbox.Roll;
import dev.roomyx.storage.Secrets;
import dev.roomyx.storage.Sha256;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The bearer tokens of this run of the host. An agent's token says who it is, and lasts until the agent is closed. */
final class Badges {
    private final String operator = Secrets.token();
    private final Map<Long, String> byAgent = new ConcurrentHashMap<>();
    private final Map<String, Long> byDigest = new ConcurrentHashMap<>();
    private final Roll roll;

    Badges(Roll roll) {
        this.roll = roll;
    }

    String operator() {
        return operator;
    }

    boolean isOperator(@Nullable String token) {
        return token != null && digest(token).equals(digest(operator));
    }

    String of(Agent agent) {
        String token = byAgent.computeIfAbsent(agent.id(), id -> Secrets.token());
        byDigest.put(digest(token), agent.id());
        return token;
    }

    @Nullable
    Agent holder(@Nullable String token) {
        Long id = token == null ? null : byDigest.get(digest(token));
        Agent agent = id == null ? null : roll.get(id);
        return agent == null || agent.state() == AgentState.CLOSED ? null : agent;
    }

    /** Tokens are compared by their hashes, so that the time taken tells nothing of them. */
    private static String digest(String token) {
        return Sha256.hex(token.getBytes(UTF_8));
    }
}

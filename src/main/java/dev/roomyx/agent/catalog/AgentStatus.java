package dev.roomyx.agent.catalog;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;
import org.jspecify.annotations.Nullable;

/**
 * Whether an agent can take a seat on this machine.
 *
 * @param ref what {@code --agent} takes, such as {@code codex} or {@code ollama:<model>}
 * @param detail what was found, such as a version, or else what is lacking
 * @param refToCheck the ref with a model that a check can call, or {@code null} if there is nothing to call
 */
public record AgentStatus(
        String ref, State state, String detail, @Nullable String refToCheck) implements ToJson {

    /** How far an agent is known to work. */
    public enum State implements Keyword {
        /** It is installed, or has its key. It has not been called. */
        READY,
        /** It lacks its program, its key or its server. */
        MISSING,
        /** It has answered a call. */
        WORKS,
        /** It was called, and did not answer. */
        FAILED
    }

    static AgentStatus missing(String ref, String whatItLacks) {
        return new AgentStatus(ref, State.MISSING, whatItLacks, null);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("ref", ref).put("state", state.word()).put("detail", detail);
    }
}

package dev.roomyx.channel.feishu;

import dev.roomyx.channel.TeamPolicy;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;

/** A topic group in which each topic gets a team of its own, set up by {@code policy}. */
record CollaborationSpace(String chatId, String name, TeamPolicy policy) implements ToJson {
    static CollaborationSpace fromJson(JsonObject json) {
        TeamPolicy policy = new TeamPolicy(
                json.string("leader_agent_runtime"),
                json.optionalString("identity"),
                json.has("repo") ? json.object("repo") : null);
        return new CollaborationSpace(json.string("chat_id"), json.string("space_name"), policy);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("chat_id", chatId)
                .put("space_name", name)
                .put("leader_agent_runtime", policy.leaderRuntime())
                .put("identity", policy.identity())
                .put("repo", policy.repo());
    }
}

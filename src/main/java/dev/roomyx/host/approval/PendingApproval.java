package dev.roomyx.host.approval;

import dev.roomyx.channel.ApprovalRequest;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.time.Instant;

/** A request for permission that waits for a person. */
public record PendingApproval(ApprovalRequest request, HostedAgent agent, Instant askedAt, Instant expiresAt)
        implements ToJson {
    public String id() {
        return request.id();
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("id", request.id())
                .put("dispatcher", agent.dispatcher())
                .put("agent", agent.name())
                .put("directory", agent.directory())
                .put("tool", request.tool())
                .put("detail", request.detail())
                .put("asked_at", askedAt.toString())
                .put("expires_at", expiresAt.toString());
    }
}

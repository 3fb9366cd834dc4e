package dev.roomyx.host.operator;

import java.util.List;
import org.springframework.stereotype.Component;

/** All the objects whose {@code @McpTool} methods the operator may call. */
@Component
public record OperatorTools(
        HostTools host,
        LocalChatTools chat,
        AgentTools agents,
        InputTools inputs,
        JobTools jobs,
        ApprovalTools approvals) {
    public List<Object> all() {
        return List.of(host, chat, agents, inputs, jobs, approvals);
    }
}

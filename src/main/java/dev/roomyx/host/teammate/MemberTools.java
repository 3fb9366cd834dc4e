package dev.roomyx.host.teammate;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.mcp.tool.ToolArguments;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Component;

/** The only tools of a member, with which it reaches its owner and its peers. */
@Component
public final class MemberTools {
    private final TeammateService teammates;
    private final AgentQueries queries;

    MemberTools(TeammateService teammates, AgentQueries queries) {
        this.teammates = teammates;
        this.queries = queries;
    }

    @McpTool(
            name = "send",
            title = "Message your owner or a peer",
            description = "Sends a message to your owner or a peer. Nobody is obliged to reply.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = true))
    public CallToolResult send(
            McpTransportContext context,
            @McpToolParam(description = "A name from list.") String name,
            @McpToolParam(description = "The message.") String prompt) {
        HostedAgent member = ToolArguments.caller(context, HostedAgent.class);
        return answer(() -> teammates.send(member, teammates.ownerOrPeer(member, name), prompt, null));
    }

    @McpTool(
            name = "list",
            title = "List your owner and peers",
            description = "Your owner, and your peers.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult list(
            McpTransportContext context,
            @McpToolParam(required = false, description = TeammateTools.ROWS) @Nullable Long limit,
            @McpToolParam(required = false, description = TeammateTools.CURSOR) @Nullable String cursor) {
        return answer(() -> queries.peers(ToolArguments.caller(context, HostedAgent.class), limit, cursor));
    }
}

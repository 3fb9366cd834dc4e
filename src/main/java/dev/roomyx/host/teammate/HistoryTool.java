package dev.roomyx.host.teammate;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.mcp.tool.ToolArguments;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;

/** The {@code history} tool, which both the {@code teammate} and the {@code team} server have. */
public final class HistoryTool {
    private final AgentQueries queries;
    private final AgentRole role;

    /** Makes a tool that lists the caller's agents of this role: members for teammates, and leaders for teams. */
    public HistoryTool(AgentQueries queries, AgentRole role) {
        this.queries = queries;
        this.role = role;
    }

    @McpTool(
            name = "history",
            title = "Search the history",
            description =
                    "Like list, but with the closed ones too, and with their life cycles. Each argument narrows the list.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult history(
            McpTransportContext context,
            @McpToolParam(required = false, description = "An exact name.") @Nullable String name,
            @McpToolParam(required = false, description = "starting, running, degraded, stopped or closed.") @Nullable
                    String status,
            @McpToolParam(required = false, description = "An agent runtime's id.") @Nullable String agent_runtime,
            @McpToolParam(required = false, description = "Part of its directory, repository or branch.") @Nullable
                    String repo,
            @McpToolParam(required = false, description = "Text in its name, intent, identity or note.") @Nullable
                    String grep,
            @McpToolParam(required = false, description = "Created at or after this date or time.") @Nullable
                    String since,
            @McpToolParam(required = false, description = "Created at or before this date or time.") @Nullable
                    String until,
            @McpToolParam(required = false, description = TeammateTools.ROWS) @Nullable Long limit,
            @McpToolParam(required = false, description = TeammateTools.CURSOR) @Nullable String cursor) {
        HistoryFilter filter = new HistoryFilter(name, status, agent_runtime, repo, grep, since, until);
        return answer(
                () -> queries.history(ToolArguments.caller(context, HostedAgent.class), role, filter, limit, cursor));
    }
}

package dev.roomyx.host.team;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.mcp.tool.ToolArguments;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Component;

/** The one team tool of a leader. */
@Component
public final class LeaderTools {
    private final TeamService teams;

    LeaderTools(TeamService teams) {
        this.teams = teams;
    }

    @McpTool(
            name = "dissolve",
            title = "Dissolve your team",
            description =
                    "Stops and closes your own team for good, you included. Unsaved work in its managed worktree leaves it open.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = false,
                            openWorldHint = false))
    public CallToolResult dissolve(
            McpTransportContext context,
            @McpToolParam(description = TeamTools.NOTE) String note,
            @McpToolParam(required = false, description = "Your own team's name.") @Nullable String team_name,
            @McpToolParam(required = false, description = TeamTools.FORCE) @Nullable Boolean force) {
        return answer(() -> {
            HostedAgent leader = ToolArguments.caller(context, HostedAgent.class);
            if (team_name != null && !team_name.equals(leader.name())) {
                throw new RoomyxException("You can dissolve only your own team, " + leader.name() + ".");
            }
            return teams.dissolveSoon(leader, note, Boolean.TRUE.equals(force));
        });
    }
}

package dev.roomyx.host;

import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.chat.ReplyService;
import dev.roomyx.host.cron.CronTools;
import dev.roomyx.host.rooms.HostedRoomTools;
import dev.roomyx.host.team.LeaderTools;
import dev.roomyx.host.team.TeamTools;
import dev.roomyx.host.teammate.AgentQueries;
import dev.roomyx.host.teammate.HistoryTool;
import dev.roomyx.host.teammate.MemberTools;
import dev.roomyx.host.teammate.TeammateTools;
import dev.roomyx.host.workflow.WorkflowTools;
import java.util.List;
import org.springframework.stereotype.Component;

/** Which MCP servers each role has, and which tools are on them. */
@Component
record RoleTools(
        TeammateTools teammate,
        MemberTools member,
        TeamTools team,
        LeaderTools leader,
        CronTools cron,
        WorkflowTools workflow,
        HostedRoomTools room,
        AgentQueries queries,
        ReplyService replies) {
    static final String CHANNEL = "channel";

    static List<String> serversOf(AgentRole role) {
        return switch (role) {
            case DISPATCHER -> List.of(CHANNEL, "teammate", "team", "cron", "room");
            case LEADER -> List.of(CHANNEL, "teammate", "team", "cron");
            case MEMBER -> List.of("teammate");
            case WORKFLOW -> List.of();
        };
    }

    /**
     * The objects whose {@code @McpTool} methods a server offers this caller. It must be a server of the caller's
     * role.
     */
    List<Object> toolsOn(String server, HostedAgent caller) {
        return switch (server) {
            case CHANNEL -> replies.toolsOf(caller.dispatcher());
            case "teammate" -> teammateToolsOf(caller.role());
            case "team" -> teamToolsOf(caller.role());
            case "cron" -> List.of(cron);
            case "room" -> List.of(room);
            default -> throw new IllegalArgumentException("No role has the server " + server);
        };
    }

    private List<Object> teammateToolsOf(AgentRole role) {
        if (role == AgentRole.MEMBER) {
            return List.of(member);
        }
        return List.of(teammate, new HistoryTool(queries, AgentRole.MEMBER), workflow);
    }

    private List<Object> teamToolsOf(AgentRole role) {
        if (role == AgentRole.LEADER) {
            return List.of(leader);
        }
        return List.of(team, new HistoryTool(queries, AgentRole.LEADER));
    }
}

package dev.roomyx.host.operator;

import static dev.roomyx.host.operator.RecordResults.answerWithRecords;
import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.DispatcherStateRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.Futures;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Map;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.stereotype.Component;

/** The operator's tools for watching and steering one agent. None of them asks a model. */
@Component
public final class AgentTools {
    private final AgentFinder finder;
    private final ActivityRepository activity;
    private final AgentSupervisor supervisor;
    private final TeammateService teammates;
    private final AgentInbox inbox;
    private final DispatcherStateRepository states;

    AgentTools(
            AgentFinder finder,
            ActivityRepository activity,
            AgentSupervisor supervisor,
            TeammateService teammates,
            AgentInbox inbox,
            DispatcherStateRepository states) {
        this.finder = finder;
        this.activity = activity;
        this.supervisor = supervisor;
        this.teammates = teammates;
        this.inbox = inbox;
        this.states = states;
    }

    @McpTool(
            name = "activity",
            title = "Read an agent's activity",
            description = "What an agent was told, said and ran, oldest first.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult activity(String agent, long after, long limit) {
        return answerWithRecords(() -> Map.of("entries", activity.latest(finder.find(agent), after, limit)));
    }

    @McpTool(
            name = "interrupt",
            title = "Interrupt an agent",
            description = "Ends its turn, whose input is not delivered again.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult interrupt(String agent) {
        return answer(
                () -> new JsonObject().put("interrupted", Futures.join(supervisor.interrupt(finder.findOpen(agent)))));
    }

    @McpTool(
            name = "reset",
            title = "Reset an agent",
            description = "Ends its turn, and starts a new conversation.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult reset(String agent) {
        return answer(
                () -> new JsonObject().put("interrupted", Futures.join(supervisor.reset(finder.findOpen(agent)))));
    }

    @McpTool(
            name = "message_teammate",
            title = "Message a teammate",
            description = "Queues a prompt for a teammate or a team's leader.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = true))
    public CallToolResult messageTeammate(String agent, String text) {
        return answer(() -> {
            HostedAgent teammate = finder.find(agent);
            if (teammate.role() == AgentRole.DISPATCHER) {
                throw new RoomyxException(teammate.name() + " is a dispatcher. Write to it with `roomyx host send`.");
            }
            if (teammate.role() == AgentRole.WORKFLOW) {
                throw new RoomyxException(teammate.name() + " runs one step of a workflow, and takes no messages.");
            }
            teammates.sendFromOperator(teammate, text);
            states.resetHandovers(teammate.dispatcher());
            return new JsonObject().put("name", teammate.name());
        });
    }

    @McpTool(
            name = "close_teammate",
            title = "Close a teammate",
            description = "Stops a teammate and keeps its record. An owner that waits for it is told.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult closeTeammate(String agent, String note) {
        return answer(() -> close(finder.findOpen(agent), note));
    }

    private JsonObject close(HostedAgent teammate, String note) {
        if (teammate.role() == AgentRole.DISPATCHER) {
            throw new RoomyxException(
                    teammate.name() + " is a dispatcher. Stop it with `roomyx host dispatcher stop`.");
        }
        if (teammate.role() == AgentRole.LEADER) {
            throw new RoomyxException(teammate.name() + " leads a team. Close that with `roomyx host team dissolve`.");
        }
        JsonObject result = teammates.close(teammate, note);
        if (teammate.role() == AgentRole.MEMBER && result.integer("cancelled_inputs", 0) > 0) {
            inbox.report(teammate, TurnResult.failed("The operator has closed it before it finished: " + note));
        }
        return result;
    }
}

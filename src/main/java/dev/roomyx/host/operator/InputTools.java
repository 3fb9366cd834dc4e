package dev.roomyx.host.operator;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.dispatcher.DispatcherService;
import dev.roomyx.host.inbox.AgentInbox;
import dev.roomyx.host.inbox.InputQueries;
import dev.roomyx.host.inbox.UnfinishedInput;
import dev.roomyx.host.supervision.AgentSupervisor;
import dev.roomyx.json.JsonObject;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Component;

/** The operator's tools for the inputs that agents have not finished. */
@Component
public final class InputTools {
    private final DispatcherService dispatchers;
    private final AgentRepository agents;
    private final AgentInbox inbox;
    private final InputQueries inputs;
    private final AgentSupervisor supervisor;

    InputTools(
            DispatcherService dispatchers,
            AgentRepository agents,
            AgentInbox inbox,
            InputQueries inputs,
            AgentSupervisor supervisor) {
        this.dispatchers = dispatchers;
        this.agents = agents;
        this.inbox = inbox;
        this.inputs = inputs;
        this.supervisor = supervisor;
    }

    @McpTool(
            name = "inputs",
            title = "List inputs",
            description = "The inputs that are pending or parked.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult inputs(@McpToolParam(required = false) @Nullable String dispatcher) {
        return answer(() -> new JsonObject()
                .put(
                        "inputs",
                        dispatchers.select(dispatcher).stream()
                                .flatMap(selected -> inputs.unfinishedUnder(selected.name()).stream())
                                .toList()));
    }

    @McpTool(
            name = "drop_input",
            title = "Drop an input",
            description = "Cancels an input, and tells whoever waits for it.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult dropInput(long id) {
        return answer(() -> {
            UnfinishedInput input = find(id);
            supervisor.drop(agents.get(input.agentId()), id);
            return input;
        });
    }

    @McpTool(
            name = "retry_input",
            title = "Retry an input",
            description = "Tries an input again at once, be it parked or waiting after a failure.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    public CallToolResult retryInput(long id) {
        return answer(() -> {
            UnfinishedInput input = find(id);
            inbox.unpark(id);
            supervisor.retryNow(agents.get(input.agentId()));
            return input;
        });
    }

    private UnfinishedInput find(long id) {
        return inputs.findUnfinished(id)
                .orElseThrow(() -> new RoomyxException(
                        "No input " + id + " is pending or parked. `roomyx host inputs` lists those that are."));
    }
}

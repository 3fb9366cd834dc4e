package dev.roomyx.host.operator;

import static dev.roomyx.host.operator.RecordResults.answerWithRecords;
import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.config.StopRequestedEvent;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.dispatcher.ConfigReloader;
import dev.roomyx.host.dispatcher.DispatcherService;
import dev.roomyx.host.dispatcher.HostStatus;
import dev.roomyx.host.usage.UsageService;
import dev.roomyx.json.JsonObject;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Map;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** The operator's tools for the host as a whole, and for starting and stopping its dispatchers. */
@Component
public final class HostTools {
    private final DispatcherService dispatchers;
    private final HostStatus status;
    private final ConfigReloader reloader;
    private final UsageService usage;
    private final ApplicationEventPublisher events;

    HostTools(
            DispatcherService dispatchers,
            HostStatus status,
            ConfigReloader reloader,
            UsageService usage,
            ApplicationEventPublisher events) {
        this.dispatchers = dispatchers;
        this.status = status;
        this.reloader = reloader;
        this.usage = usage;
        this.events = events;
    }

    @McpTool(
            name = "status",
            title = "Read the host's status",
            description = "What runs, what waits and what failed.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult status() {
        return answer(() -> status.ofHost());
    }

    @McpTool(
            name = "start",
            title = "Start a dispatcher",
            description = "Starts a dispatcher, and retries its parked inputs.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    public CallToolResult start(String dispatcher) {
        return answer(() -> {
            dispatchers.start(dispatcher);
            return status.of(dispatchers.get(dispatcher));
        });
    }

    @McpTool(
            name = "stop",
            title = "Stop a dispatcher",
            description = "Stops a dispatcher and all under it.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult stop(String dispatcher) {
        return answer(() -> {
            dispatchers.stop(dispatcher);
            return status.of(dispatchers.get(dispatcher));
        });
    }

    @McpTool(
            name = "usage",
            title = "Read the usage",
            description = "Tokens and cost, by agent and day.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult usage(long days) {
        return answerWithRecords(() -> {
            if (days < 1 || days > 36_500) {
                throw new RoomyxException("The number of days must be from 1 to 36500.");
            }
            return Map.of("usage", usage.ofLastDays(days));
        });
    }

    @McpTool(
            name = "reload",
            title = "Reload the config",
            description = "Applies a changed config, or refuses it whole.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    public CallToolResult reload() {
        return answer(() -> new JsonObject().put("changes", reloader.reload()));
    }

    @McpTool(
            name = "shutdown",
            title = "Stop the host",
            description = "Has the host stop in order, and does not wait for that.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult shutdown() {
        return answer(() -> {
            events.publishEvent(new StopRequestedEvent());
            return new JsonObject();
        });
    }
}

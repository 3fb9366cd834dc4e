package dev.roomyx.host.workflow;

import static dev.roomyx.tool.ToolResults.answer;
import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.store.CursorPage;
import dev.roomyx.host.teammate.TeammateTools;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Utf8;
import dev.roomyx.tool.ToolArguments;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import tools.jackson.databind.json.JsonMapper;

/** The workflow tools. An agent sees only its own runs. */
public final class WorkflowTools {
    private static final String RUN = "A run's id.";

    private final WorkflowService workflows;

    public WorkflowTools(WorkflowService workflows) {
        this.workflows = workflows;
    }

    @McpTool(
            name = "workflow_run",
            description =
                    "Runs a JavaScript workflow of short-lived agents, and returns its run_id. One completion follows. Read the workflow-scripting skill first.")
    public CallToolResult run(
            McpTransportContext context,
            @McpToolParam(required = false, description = "The script. Give this or scriptPath.") @Nullable
                    String script,
            @McpToolParam(required = false, description = "A file that holds it, from your directory.") @Nullable
                    String scriptPath,
            @McpToolParam(required = false, description = "Any JSON, which the script gets as args.") @Nullable
                    Object args,
            @McpToolParam(required = false, description = "How many agents run at once, from 1 to 16. Default: 16.")
                    @Nullable
                    Long max_concurrency) {
        return answer(() -> {
            if ((script == null) == (scriptPath == null)) {
                throw new RoomyxException("Give exactly one of script and scriptPath.");
            }
            HostedAgent owner = ToolArguments.caller(context, HostedAgent.class);
            String source = scriptPath != null
                    ? Utf8.read(Path.of(owner.directory()).resolve(scriptPath), WorkflowScript.LIMIT_MIB)
                    : requireNonNull(script);
            return new JsonObject()
                    .put(
                            "run_id",
                            workflows.start(
                                    owner,
                                    WorkflowScript.parse(source),
                                    Json.parse(JsonMapper.shared().writeValueAsString(args)),
                                    max_concurrency));
        });
    }

    @McpTool(
            name = "workflow_status",
            description = "A run's state and progress, and its output once it has ended.",
            annotations = @McpAnnotations(readOnlyHint = true, destructiveHint = false, openWorldHint = false))
    public CallToolResult status(McpTransportContext context, @McpToolParam(description = RUN) String run_id) {
        return answer(() -> workflows.status(ToolArguments.caller(context, HostedAgent.class), run_id));
    }

    @McpTool(name = "workflow_stop", description = "Stops a run, and closes its agents.")
    public CallToolResult stop(McpTransportContext context, @McpToolParam(description = RUN) String run_id) {
        return answer(() -> workflows.stop(ToolArguments.caller(context, HostedAgent.class), run_id));
    }

    @McpTool(
            name = "workflow_list",
            description = "Your runs, newest first.",
            annotations = @McpAnnotations(readOnlyHint = true, destructiveHint = false, openWorldHint = false))
    public CallToolResult list(
            McpTransportContext context,
            @McpToolParam(required = false, description = TeammateTools.ROWS) @Nullable Long limit,
            @McpToolParam(required = false, description = TeammateTools.CURSOR) @Nullable String cursor) {
        return answer(() ->
                workflows.list(ToolArguments.caller(context, HostedAgent.class), CursorPage.of(limit, cursor, 100)));
    }
}

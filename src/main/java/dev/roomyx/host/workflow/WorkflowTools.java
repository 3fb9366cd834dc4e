package dev.roomyx.host.workflow;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.store.CursorPage;
import dev.roomyx.host.teammate.TeammateTools;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.tool.ToolArguments;
import dev.roomyx.text.Utf8;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Component;

/** The workflow tools. An agent sees only its own runs. */
@Component
public final class WorkflowTools {
    private static final String RUN = "A run's id.";

    private final WorkflowService workflows;

    WorkflowTools(WorkflowService workflows) {
        this.workflows = workflows;
    }

    @McpTool(
            name = "workflow_run",
            title = "Run a workflow",
            description =
                    "Runs a JavaScript workflow of short-lived agents, and returns its run_id. One completion follows. Read the workflow-scripting skill first.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = true))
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
            HostedAgent owner = ToolArguments.caller(context, HostedAgent.class);
            WorkflowScript parsed = WorkflowScript.parse(readSource(owner, script, scriptPath));
            String runId = workflows.start(owner, parsed, JsonValues.fromMaps(args), max_concurrency);
            return new JsonObject().put("run_id", runId);
        });
    }

    private static String readSource(HostedAgent owner, @Nullable String script, @Nullable String scriptPath) {
        if (script != null && scriptPath == null) {
            return script;
        }
        if (script == null && scriptPath != null) {
            return Utf8.read(Path.of(owner.directory()).resolve(scriptPath), WorkflowScript.LIMIT_MIB);
        }
        throw new RoomyxException("Give exactly one of script and scriptPath.");
    }

    @McpTool(
            name = "workflow_status",
            title = "Read a workflow's status",
            description = "A run's state and progress, and its output once it has ended.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult status(McpTransportContext context, @McpToolParam(description = RUN) String run_id) {
        return answer(() -> workflows.status(ToolArguments.caller(context, HostedAgent.class), run_id));
    }

    @McpTool(
            name = "workflow_stop",
            title = "Stop a workflow",
            description = "Stops a run, and closes its agents.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult stop(McpTransportContext context, @McpToolParam(description = RUN) String run_id) {
        return answer(() -> workflows.stop(ToolArguments.caller(context, HostedAgent.class), run_id));
    }

    @McpTool(
            name = "workflow_list",
            title = "List workflow runs",
            description = "Your runs, newest first.",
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
        return answer(() ->
                workflows.list(ToolArguments.caller(context, HostedAgent.class), CursorPage.of(limit, cursor, 100)));
    }
}

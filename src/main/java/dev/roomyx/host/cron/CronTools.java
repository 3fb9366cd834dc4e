package dev.roomyx.host.cron;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.tool.ToolArguments;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Component;

/** The cron tools. An agent sees only its own jobs. */
@Component
public final class CronTools {
    private static final String CRON =
            "Five fields: minute hour day month weekday. With both a day and a weekday, either matches.";
    private static final String PROMPT = "What you are sent when it fires.";
    private static final String RECURRING = "False for a job that fires once. Default: true.";
    private static final String ZONE = "An IANA time zone. Default: the machine's.";
    private static final String TITLE = "A short name.";
    private static final String ID = "A job's id.";

    private final CronJobs jobs;

    CronTools(CronJobs jobs) {
        this.jobs = jobs;
    }

    @McpTool(
            name = "cron_create",
            title = "Schedule a prompt",
            description = "Schedules a prompt to yourself. Runs that are missed are skipped.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = false))
    public CallToolResult create(
            McpTransportContext context,
            @McpToolParam(description = CRON) String cron,
            @McpToolParam(description = PROMPT) String prompt,
            @McpToolParam(required = false, description = RECURRING) @Nullable Boolean recurring,
            @McpToolParam(required = false, description = ZONE) @Nullable String tz,
            @McpToolParam(required = false, description = TITLE) @Nullable String title) {
        return answer(() -> jobs.create(
                ToolArguments.caller(context, HostedAgent.class),
                new CronJobs.Edit(cron, prompt, recurring, tz, title, true)));
    }

    @McpTool(
            name = "cron_list",
            title = "List cron jobs",
            description = "Your jobs, with their next runs.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult list(McpTransportContext context) {
        return answer(() -> new JsonObject().put("jobs", jobs.list(ToolArguments.caller(context, HostedAgent.class))));
    }

    @McpTool(
            name = "cron_update",
            title = "Change a cron job",
            description = "Changes the fields that you give.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult update(
            McpTransportContext context,
            @McpToolParam(description = ID) String id,
            @McpToolParam(required = false, description = CRON) @Nullable String cron,
            @McpToolParam(required = false, description = PROMPT) @Nullable String prompt,
            @McpToolParam(required = false, description = RECURRING) @Nullable Boolean recurring,
            @McpToolParam(required = false, description = ZONE) @Nullable String tz,
            @McpToolParam(required = false, description = TITLE) @Nullable String title,
            @McpToolParam(required = false, description = "False pauses it.") @Nullable Boolean enabled) {
        return answer(() -> jobs.update(
                ToolArguments.caller(context, HostedAgent.class),
                id,
                new CronJobs.Edit(cron, prompt, recurring, tz, title, enabled)));
    }

    @McpTool(
            name = "cron_delete",
            title = "Delete a cron job",
            description = "Deletes a job.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult delete(McpTransportContext context, @McpToolParam(description = ID) String id) {
        return answer(() -> {
            jobs.delete(ToolArguments.caller(context, HostedAgent.class), id);
            return new JsonObject().put("id", id).put("deleted", true);
        });
    }
}

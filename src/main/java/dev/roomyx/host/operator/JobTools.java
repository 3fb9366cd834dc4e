package dev.roomyx.host.operator;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentRepository;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.rooms.HostedRoomRepository;
import dev.roomyx.host.rooms.HostedRoomService;
import dev.roomyx.host.workflow.WorkflowService;
import dev.roomyx.json.JsonObject;
import dev.roomyx.run.LargeRunException;
import dev.roomyx.run.RunContinuation;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Component;

/** The operator's tools for agents' cron jobs, workflows and rooms. */
@Component
public final class JobTools {
    private static final int ENDED_RUNS_LISTED = 10;

    private final AgentFinder finder;
    private final AgentRepository agents;
    private final CronJobs cron;
    private final WorkflowService workflows;
    private final HostedRoomRepository rooms;
    private final HostedRoomService roomRuns;

    JobTools(
            AgentFinder finder,
            AgentRepository agents,
            CronJobs cron,
            WorkflowService workflows,
            HostedRoomRepository rooms,
            HostedRoomService roomRuns) {
        this.finder = finder;
        this.agents = agents;
        this.cron = cron;
        this.workflows = workflows;
        this.rooms = rooms;
        this.roomRuns = roomRuns;
    }

    @McpTool(
            name = "cron_jobs",
            title = "List cron jobs",
            description = "The cron jobs of dispatchers and of open teams.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult cronJobs(@McpToolParam(required = false) @Nullable String dispatcher) {
        return answer(() -> new JsonObject()
                .put(
                        "jobs",
                        finder.owners(dispatcher).stream().flatMap(this::jobsOf).toList()));
    }

    private Stream<JsonObject> jobsOf(HostedAgent owner) {
        return cron.list(owner).stream()
                .map(job -> job.toJson().put("dispatcher", owner.dispatcher()).put("owner", owner.name()));
    }

    @McpTool(
            name = "set_cron_job",
            title = "Enable or disable a cron job",
            description = "Turns a cron job on or off.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = true))
    public CallToolResult setCronJob(String id, boolean enabled) {
        return answer(() -> {
            // A dissolved team keeps its jobs, and nobody would take their ticks.
            boolean hasOpenOwner = finder.owners(null).stream()
                    .flatMap(owner -> cron.list(owner).stream())
                    .anyMatch(job -> job.id().equals(id));
            if (!hasOpenOwner || !cron.setEnabled(id, enabled)) {
                throw new RoomyxException("There is no cron job \"" + id + "\". `roomyx host cron` lists them.");
            }
            return new JsonObject();
        });
    }

    @McpTool(
            name = "workflows",
            title = "List workflows",
            description = "The workflows that run, and each owner's latest others.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult workflows(@McpToolParam(required = false) @Nullable String dispatcher) {
        return answer(() -> new JsonObject()
                .put(
                        "runs",
                        finder.owners(dispatcher).stream()
                                .flatMap(owner -> workflows.runsOf(owner, ENDED_RUNS_LISTED).stream())
                                .toList()));
    }

    @McpTool(
            name = "stop_workflow",
            title = "Stop a workflow",
            description = "Stops a run, and closes its agents.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult stopWorkflow(String id) {
        return answer(() -> {
            long ownerId = workflows
                    .ownerOf(id)
                    .orElseThrow(() -> new RoomyxException(
                            "There is no workflow run \"" + id + "\". `roomyx host workflow` lists them."));
            return workflows.stop(agents.get(ownerId), id);
        });
    }

    @McpTool(
            name = "rooms",
            title = "List rooms",
            description = "The dispatchers' rooms that have not ended, and the latest others.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult rooms() {
        return answer(() -> new JsonObject().put("rooms", rooms.describeLatest(ENDED_RUNS_LISTED)));
    }

    @McpTool(
            name = "continue_room",
            title = "Continue a room",
            description = "Gives one of the host's rooms a further run, within its dispatcher's daily budget.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = true))
    public CallToolResult continueRoom(String id, Map<String, Object> continuation) {
        return answer(() -> {
            try {
                return new JsonObject()
                        .put("hosted", roomRuns.goOn(id, RunContinuation.fromJson(JsonObject.copyOf(continuation))));
            } catch (LargeRunException refusal) {
                return new JsonObject().put("hosted", true).put("needs_consent", refusal.warning());
            }
        });
    }
}

package dev.roomyx.host.teammate;

import static dev.roomyx.mcp.tool.ToolResults.answer;

import dev.roomyx.host.agent.ActivityRepository;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.store.CursorPage;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.tool.ToolArguments;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Component;

/** The teammate tools of a dispatcher or a leader. A parameter's name is the argument's name on the wire. */
@Component
public final class TeammateTools {
    public static final String INTENT = "What it is for, in a line. It shows in lists.";
    public static final String IDENTITY = "A standing instruction, which never changes.";
    public static final String REPO =
            "Where it works: {mode: reuse-cwd or managed, path, base_ref, branch, cleanup: keep or delete-on-close}. Default: an empty folder.";
    public static final String ROWS = "The most rows: 20 by default, at most 100.";
    public static final String CURSOR = "The next_cursor of the page before.";
    public static final String CLOSED = "Also list those that are closed.";
    static final String NAME = "A teammate's name.";

    private final TeammateService teammates;
    private final AgentQueries queries;
    private final ActivityRepository activity;
    private final RuntimeCatalog runtimes;

    TeammateTools(
            TeammateService teammates, AgentQueries queries, ActivityRepository activity, RuntimeCatalog runtimes) {
        this.teammates = teammates;
        this.queries = queries;
        this.activity = activity;
        this.runtimes = runtimes;
    }

    private HostedAgent teammate(McpTransportContext context, String name) {
        return teammates.findOwned(ToolArguments.caller(context, HostedAgent.class), AgentRole.MEMBER, name);
    }

    @McpTool(
            name = "spawn",
            title = "Start a teammate",
            description =
                    "Starts a teammate on a task, and returns its name. Do not wait: a report comes when its turn ends.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = true))
    public CallToolResult spawn(
            McpTransportContext context,
            @McpToolParam(description = "The start of its name.") String name_prefix,
            @McpToolParam(description = "Its first task. It knows nothing else.") String prompt,
            @McpToolParam(description = INTENT) String intent,
            @McpToolParam(required = false, description = "An id from get_capabilities. Default: your own.") @Nullable
                    String agent_runtime,
            @McpToolParam(required = false, description = IDENTITY) @Nullable String identity,
            @McpToolParam(required = false, description = REPO) @Nullable Map<String, Object> repo) {
        return answer(() -> teammates.spawn(
                ToolArguments.caller(context, HostedAgent.class),
                new SpawnRequest(
                        AgentRole.MEMBER,
                        name_prefix,
                        agent_runtime,
                        identity,
                        intent,
                        prompt,
                        repo == null ? null : JsonObject.copyOf(repo),
                        null)));
    }

    @McpTool(
            name = "send",
            title = "Send a teammate a task",
            description = "Gives a teammate more to do, without waiting. A closed one is reopened with its memory.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = false,
                            idempotentHint = false,
                            openWorldHint = true))
    public CallToolResult send(
            McpTransportContext context,
            @McpToolParam(description = NAME) String name,
            @McpToolParam(description = "The task.") String prompt,
            @McpToolParam(required = false, description = INTENT) @Nullable String intent) {
        return answer(() -> teammates.send(
                ToolArguments.caller(context, HostedAgent.class), teammate(context, name), prompt, intent));
    }

    @McpTool(
            name = "close",
            title = "Close a teammate",
            description = "Stops a teammate and keeps its record. A worktree with unsaved work is kept.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = false,
                            destructiveHint = true,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult close(
            McpTransportContext context,
            @McpToolParam(description = NAME) String name,
            @McpToolParam(description = "Why, and where its work stands.") String note) {
        return answer(() -> teammates.close(teammate(context, name), note));
    }

    @McpTool(
            name = "list",
            title = "List teammates",
            description = "Your teammates, newest first.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult list(
            McpTransportContext context,
            @McpToolParam(required = false, description = CLOSED) @Nullable Boolean include_closed,
            @McpToolParam(required = false, description = ROWS) @Nullable Long limit,
            @McpToolParam(required = false, description = CURSOR) @Nullable String cursor) {
        return answer(() -> queries.list(
                ToolArguments.caller(context, HostedAgent.class),
                AgentRole.MEMBER,
                Boolean.TRUE.equals(include_closed),
                limit,
                cursor));
    }

    @McpTool(
            name = "status",
            title = "Read a teammate's status",
            description = "One teammate's state, and how many inputs it has not finished.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult status(McpTransportContext context, @McpToolParam(description = NAME) String name) {
        return answer(() -> queries.status(teammate(context, name)));
    }

    @McpTool(
            name = "last",
            title = "Read a teammate's recent activity",
            description = "What a teammate has said lately, oldest first, a running turn included. It starts nothing.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult last(
            McpTransportContext context,
            @McpToolParam(description = NAME) String name,
            @McpToolParam(required = false, description = "The most entries: 20 by default, at most 200.") @Nullable
                    Long limit,
            @McpToolParam(required = false, description = "The next_cursor, for earlier entries.") @Nullable
                    String cursor,
            @McpToolParam(
                            required = false,
                            description = "Whether to list the names of the tools that it called. Default: true.")
                    @Nullable
                    Boolean include_tools) {
        return answer(() -> activity.last(
                teammate(context, name), CursorPage.of(limit, cursor, 200), !Boolean.FALSE.equals(include_tools)));
    }

    @McpTool(
            name = "get_capabilities",
            title = "List the agent runtimes",
            description = "The configured agent runtimes, and what each supports.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult capabilities() {
        return answer(runtimes::describe);
    }
}

package dev.roomyx.management;

import static dev.roomyx.mcp.tool.ToolArguments.atLeastZero;
import static dev.roomyx.mcp.tool.ToolArguments.parse;
import static dev.roomyx.mcp.tool.ToolResults.answer;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.install.Machine;
import dev.roomyx.install.SkillSyncService;
import dev.roomyx.install.SkillTarget;
import dev.roomyx.install.SyncResult;
import dev.roomyx.registry.Sighting;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.run.history.RoomHistory;
import dev.roomyx.workspace.RoomService;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpTool.McpAnnotations;
import org.springframework.ai.mcp.annotation.McpToolParam;

/** The tools for a project as a whole. None takes a path. */
final class ProjectTools {
    private final RoomService rooms;
    private final SkillSyncService skills;
    private final Machine machine;

    ProjectTools(RoomService rooms, SkillSyncService skills, Machine machine) {
        this.rooms = rooms;
        this.skills = skills;
        this.machine = machine;
    }

    @McpTool(
            name = "roomyx.rooms.list",
            title = "List live rooms",
            description = "The rooms that are being served now, with their ids.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult list() {
        return answer(() -> rooms.live().stream().map(Sighting::entry).toList());
    }

    @McpTool(
            name = "roomyx.rooms.history",
            title = "List closed rooms",
            description = "The rooms that have closed, newest first. Their ids work in the room tools.",
            annotations =
                    @McpAnnotations(
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    public CallToolResult history(
            @McpToolParam(required = false, description = "The most rooms to return. Default: 25.") @Nullable
                    Long limit) {
        RoomFinder finder = new RoomFinder(rooms.workspace(), machine.workingDirectory(), machine.home());
        return answer(() -> new RoomHistory(finder)
                .closed(finder.ownedByProject(), requireNonNullElse(atLeastZero("limit", limit), 25L)));
    }

    @McpTool(
            name = "roomyx.skills.sync",
            title = "Install the skill",
            description = "Installs or updates the startup-room skill. Without yes it only says what it would do.",
            annotations = @McpAnnotations(idempotentHint = true, openWorldHint = false))
    public CallToolResult sync(
            @McpToolParam(
                            description =
                                    "all, keryx, or claude, codex, cursor, grok or agents, each also with -project.")
                    String target,
            @McpToolParam(required = false, description = "Write, replacing edited files after a backup.") @Nullable
                    Boolean yes,
            @McpToolParam(required = false, description = "Write nothing, even with yes.") @Nullable Boolean dryRun) {
        boolean write = Boolean.TRUE.equals(yes) && !Boolean.TRUE.equals(dryRun);
        return answer(() -> sync(parse(() -> SkillTarget.named(target, machine)), write));
    }

    private synchronized List<SyncResult> sync(List<SkillTarget> targets, boolean write) {
        return targets.stream().map(target -> skills.sync(target, write)).toList();
    }
}

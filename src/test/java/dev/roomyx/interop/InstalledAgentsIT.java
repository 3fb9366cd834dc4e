package dev.roomyx.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.testing.Tmux;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("interop")
class InstalledAgentsIT {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "claude --print --allowedTools=mcp__roomyx --permission-mode dontAsk",
                "codex exec --skip-git-repo-check"
            })
    void afterInitAnAgentFindsTheSkillAndReadsALiveRoom(String agent, @TempDir Path root) throws Exception {
        Sandbox box = new Sandbox(root);
        Programs programs = new Programs(box);
        box.newRoom();
        box.say("ann", "a pitch about otters", "--kind pitch");
        Files.createDirectory(box.dir.resolve(".claude"));
        try (RoomServer room = box.serve();
                FakeModel model = new FakeModel(request -> readTheRoom(request, room.id()))) {
            AgentClis.configure(programs.environment, box, model);
            programs.roomyx("init --yes").finish().ok();
            // Codex gives its MCP servers few variables, so the launcher looks for its caches in the home directory.
            Files.createSymbolicLink(box.home.resolve(".cache"), Path.of(programs.environment.get("XDG_CACHE_HOME")));
            assertThat(programs.start("env", agent, "Read the room.").finish().ok())
                    .contains("a pitch about otters");
            assertThat(model.requests).anyMatch(request -> request.all().contains("- startup-room: "));
        }
    }

    private static FakeModel.Reply readTheRoom(FakeModel.Request request, String id) {
        if (request.toolResult() != null && request.toolResult().contains("next_seq")) {
            return new FakeModel.Say("The tool said: " + request.toolResult());
        }
        if (request.all().contains("_roomyx_room_transcript\",\"desc")
                || request.all().contains("\"name\":\"roomyx_room_transcript")) {
            return new FakeModel.Call("roomyx_room_transcript", new JsonObject().put("room_id", id));
        }
        if (request.all().split("select:", -1).length > 20) {
            return new FakeModel.Say("The tool was never offered.");
        }
        // The server is still starting, or Claude Code shows its tools only when asked for them.
        Sleeper.millis(300);
        return new FakeModel.Call(
                "ToolSearch", new JsonObject().put("query", "select:mcp__roomyx__roomyx_room_transcript"));
    }

    @Test
    void thePickerOfInitTogglesAppliesAndCancels(@TempDir Path root) throws Exception {
        Sandbox box = new Sandbox(root);
        Programs programs = new Programs(box);
        box.write("../.claude/skills/startup-room/SKILL.md", "mine");
        try (Tmux tmux = new Tmux(programs, box, 100, 24)) {
            tmux.keys(programs.launcher() + " init", "Enter");
            tmux.awaitScreen("> [ ] Skill, machine: Claude Code  replaces your edits");
            tmux.keys("Space", "q");
            tmux.awaitScreen("Cancelled");
            assertThat(box.home.resolve(".claude/skills/startup-room/SKILL.md")).hasContent("mine");
            tmux.keys(programs.launcher() + " shell", "Enter");
            tmux.awaitScreen("roomyx>");
            tmux.keys("init", "Enter");
            tmux.awaitScreen("Space: toggle");
            tmux.keys("Space", "Enter");
            tmux.awaitScreen("  ok  Skill, machine: Claude Code", "backup", "Done.");
        }
    }
}

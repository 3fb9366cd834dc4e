package dev.roomyx.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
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
            assertThat(programs.start("env", agent, "Read the room.").finish().ok())
                    .contains("a pitch about otters");
            assertThat(model.requests)
                    .anyMatch(request -> request.all().contains("startup-room")
                            && request.all().contains("until a computed verdict"));
        }
    }

    private static FakeModel.Reply readTheRoom(FakeModel.Request request, String id) {
        return request.toolResult() != null
                ? new FakeModel.Say("The tool said: " + request.toolResult())
                : new FakeModel.Call("roomyx_room_transcript", new JsonObject().put("room_id", id));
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

package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.install.Machine;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HostedRoomIT extends HostFixture {
    private static final String SEATS =
            "'seats':[{'id':'ann','agent_runtime':'chat'},{'id':'bo','name':'Bo','agent_runtime':'chat','persona':'%s'}]";

    private FakeModel model;
    private Machine machine;

    @BeforeEach
    void useTheRealProgramForRooms() throws Exception {
        Programs programs = new Programs(box);
        model = new FakeModel(request -> Debater.of(request).phase().equals("score")
                ? new FakeModel.Hang()
                : Debater.of(request).scoring(90));
        box.environment.putAll(programs.environment);
        // The child does not have the scripted provider, and takes its default agent from the dispatcher.
        Files.writeString(
                root.config(),
                Files.readString(root.config())
                        .replace(
                                "\"agents\": [",
                                "\"agents\": [{\"id\": \"chat\", \"provider\": \"builtin:openai\", \"config\": {\"model\": \"m\", \"base_url\": \""
                                        + model.url() + "/v1\"}},"));
        Path plugin = root.prepare("plugins/scripted.jar");
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "cf",
                        plugin.toString(),
                        "-C",
                        "target/test-classes",
                        "dev/roomyx/host",
                        "-C",
                        "target/test-classes",
                        "META-INF/services");
        machine = new Machine(box.dir, box.home, "", List.of(programs.launcher().toString()), box.clock);
        restartWithRooms();
    }

    private void restartWithRooms() {
        host.close();
        host = new Host(root, machine, box.environment, 0);
    }

    @AfterEach
    void closeModel() {
        model.close();
    }

    @Test
    void aRoomIsRegisteredSteeredContinuedAfterARestartAndReportsItsVerdict() {
        String room = call("desk", "room.room_start", "{'goal':'--Choose'," + SEATS + "}", "panel/01")
                .string("room_id");
        eventually(() -> assertThat(model.requests)
                .anyMatch(request -> Debater.of(request).phase().equals("score")));
        assertThat(box.run("rooms list").ok()).contains(room);
        assertThat(call("desk", "room.room_steer", "{'room_id':'%s','kind':'veto','body':'no','target_seq':1}", room)
                        .isTrue("accepted"))
                .isTrue();
        assertThat(call("desk", "room.room_status", "{'room_id':'%s'}", room).toString())
                .contains("\"status\":\"running\"", "vetoed");
        assertThatThrownBy(() -> call("other", "room.room_status", "{'room_id':'%s'}", room))
                .hasMessageContaining("no room");

        model.script = request -> Debater.of(request).scoring(90);
        restartWithRooms();
        assertThat(awaitInputs("desk", 1).get(0))
                .contains(
                        "kind=\"room\" from=\"" + room + "\" status=\"completed\"",
                        "idea-of-bo",
                        "Goal met: #2 by Bo",
                        room + ".html");
    }

    @Test
    void aRoomThatCannotStartSaysWhy() {
        call("desk", "room.room_start", "{'goal':'g'," + SEATS + "}", "nobody-at-all");
        assertThat(awaitInputs("desk", 1).get(0)).contains("status=\"failed\"", "no persona");
    }
}

package dev.roomyx.interop;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Message;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.testing.Tmux;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("interop")
class NpmPackageIT {
    private Sandbox box;
    private Programs programs;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.clock.set(Instant.now());
        programs = new Programs(box);
    }

    @Test
    void aRoomRunsEndToEndOnItsLog() throws Exception {
        programs.original("room new r.jsonl --roster ann:Ann,bo:Bo --goal Lunch")
                .finish()
                .ok();
        programs.original("room append r.jsonl --from ann --kind pitch --body Soup")
                .finish()
                .ok();
        try (Child server = programs.roomyx("serve r.jsonl --port 0");
                Tmux ours = new Tmux(programs, box, 100, 30)) {
            assertThat(programs.script("mcp-client.mjs", server.url().toString())
                            .finish()
                            .ok())
                    .contains("called 9 tools");
            assertThat(programs.original("rooms list").finish().ok())
                    .contains("log=" + box.log())
                    .doesNotContain("did not answer");
            assertThat(programs.original("room delta r.jsonl --for bo").finish().ok())
                    .contains("Soup");
            ours.keys(programs.launcher() + "-client", "Enter");
            ours.awaitScreen("[connected] Lunch", "Soup");
            programs.original("room append r.jsonl --from bo --body Salad")
                    .finish()
                    .ok();
            programs.roomyx("room append r.jsonl --from ann --body Bread")
                    .finish()
                    .ok();
            ours.awaitScreen("Salad", "Bread");
        }
    }

    @Test
    void itReadsALogWithAllOurKeysAndWeAttachToItsServer() throws Exception {
        box.write("r.jsonl", box.fixture("v1/room.jsonl"));
        box.run("room edit r.jsonl --quorum 1 --max 600 --add cy:Cy").ok();
        box.run("room steer r.jsonl constraint early").ok();
        try (Child server = programs.original("serve r.jsonl --port 0");
                Tmux ours = new Tmux(programs, box, 100, 40)) {
            assertThat(RawHttp.tool(server.url(), "room.get_transcript", "{'since_seq':0}")
                            .list("messages", Message::fromJson))
                    .hasSize(6);
            assertThat(box.run("rooms list").ok()).contains("log=").doesNotContain("did not answer");
            box.run("serve r.jsonl --port 0").refused("already served");
            box.run("room steer r.jsonl veto no --target 1").refused("npm package");

            ours.keys(programs.launcher() + " client", "Enter");
            ours.awaitScreen("[connected] Pick", "Added Cy", "6 messages");
            ours.keys("o", "c", "from the screen", "Enter");
            ours.awaitScreen("pending");
            assertThat(programs.original("room commands r.jsonl").finish().ok()).contains("from the screen");
            List<JsonObject> pending = box.run("room commands r.jsonl").jsonList();
            assertThat(pending)
                    .hasSize(2)
                    .allSatisfy(command -> box.run("room ack r.jsonl --record", command.string("id"))
                            .ok());
            ours.awaitScreen("8 messages", "early");
            assertThat(programs.original("room commands r.jsonl").finish().jsonList())
                    .isEmpty();
        }
    }

    @Test
    void itsTerminalUiAttachesToOurServer() throws Exception {
        box.newRoom();
        box.say("ann", "Soup", "--kind pitch --key k --seen 0");
        try (Child server = programs.roomyx("serve r.jsonl --port 0");
                Tmux theirs = new Tmux(programs, box, 100, 30)) {
            server.url();
            theirs.keys(Programs.originalPath() + " client", "Enter");
            theirs.awaitScreen("[connected] Pick a queue", "Soup");
            box.say("bo", "Salad");
            theirs.awaitScreen("Salad");
        }
    }

    @Test
    void itHonoursOurClaim() throws Exception {
        box.newRoom();
        String token = box.run("room claim r.jsonl").ok().strip();
        assertThat(programs.original("room append r.jsonl --from ann --body x")
                        .finish()
                        .code())
                .isEqualTo(1);
        box.run("room release r.jsonl --as " + token).ok();
        programs.original("room append r.jsonl --from ann --body x").finish().ok();
    }

    @Test
    void itsWritersAndOursRaceWithoutLoss() throws Exception {
        box.newRoom();
        String loop =
                "for n in 1 2 3 4 5 6 7 8; do \"$0\" room append r.jsonl --from ann --body \"$$-$n\" || exit 1; done";
        List<Child> writers = new ArrayList<>();
        for (String program : List.of(
                programs.launcher().toString(),
                Programs.originalPath(),
                programs.launcher().toString(),
                Programs.originalPath())) {
            writers.add(programs.start("sh", "-c", loop, program));
        }
        int own = 0;
        while (writers.stream().anyMatch(writer -> writer.process().isAlive())) {
            box.say("bo", "own-" + own++);
            Sleeper.millis(15);
        }
        for (Child writer : writers) {
            writer.finish().ok();
        }
        assertThatLog(box.log())
                .isSound()
                .messages()
                .extracting(Message::body)
                .hasSize(32 + own)
                .doesNotHaveDuplicates();
    }

    @Test
    void itReadsALogWithABriefAndTheOwnersNewCommands() throws Exception {
        box.write("r.jsonl", box.fixture("v2/ask.jsonl"));

        try (Child server = programs.original("serve r.jsonl --port 0")) {
            assertThat(RawHttp.tool(server.url(), "room.get_transcript", "{'since_seq':0}")
                            .toString())
                    .contains("Nobody has measured", "Only when they fall due.", "Accepted.");
        }
    }
}

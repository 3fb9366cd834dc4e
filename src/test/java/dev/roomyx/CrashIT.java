package dev.roomyx;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.Draft;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.storage.Pause;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashIT {
    private Sandbox box;
    private Programs programs;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        programs = new Programs(box);
        box.newRoom();
    }

    /** Appends for ever, and prints each body once it is acknowledged. */
    public static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) {
            RoomLog log = new RoomLogService(Clock.systemUTC(), note -> {}).open(Path.of("r.jsonl"));
            for (int n = 0; ; n++) {
                String body = arguments[0] + "-" + n;
                try (LogWriter writer = log.lock()) {
                    writer.append(List.of(Draft.of("ann", body + " " + "x".repeat(20_000))));
                }
                System.out.print(body + "\n");
                Pause.millis(2);
            }
        }
    }

    @Test
    void racingWritersThatAreKilledLoseAndRepeatNothing() throws Exception {
        List<String> acknowledged = new ArrayList<>();
        for (int round = 0; round < 5; round++) {
            List<Child> writers = new ArrayList<>();
            for (String name : List.of("a", "b", "c")) {
                writers.add(programs.start(
                        Programs.JAVA,
                        "-XX:TieredStopAtLevel=1 -cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        name + round));
            }
            for (Child writer : writers) {
                writer.awaitOutput("(-5\n)");
            }
            for (Child writer : writers) {
                writer.close();
                acknowledged.addAll(writer.out().lines().toList());
            }
            box.say("bo", "survivor" + round);
        }
        assertThatLog(box.log())
                .isSound()
                .messages()
                .extracting(message -> message.body().split(" ")[0])
                .doesNotHaveDuplicates()
                .containsAll(acknowledged);
    }

    @Test
    void aKilledServerLosesNoCommandAndBlocksNoSuccessor() throws Exception {
        try (Child server = programs.roomyx("serve r.jsonl --port 0")) {
            RawHttp.tool(server.url(), "room.post_owner_command", "{'kind':'veto','body':'keep me'}");
            box.run("serve r.jsonl --port 0").refused("already served");
            server.signal("KILL");
        }
        try (Child server = programs.roomyx("serve r.jsonl --port 0")) {
            assertThat(RawHttp.call(server.url(), "room.get_pending_owner_commands", "{}")
                            .toString())
                    .contains("keep me");
            assertThat(box.run("rooms list --json").jsonList()).hasSize(1);
            assertThat(box.run("rooms history --json").jsonList()).hasSize(1);
        }
    }

    @Test
    void aDiskThatFillsInMidWriteLeavesTheLogAsItWas() throws Exception {
        String before = box.read("r.jsonl");
        box.write("body.txt", "x".repeat(100_000));
        programs.start(
                        "sh",
                        "-c",
                        "ulimit -f 8; exec \"$0\" room append r.jsonl --from ann --body-file body.txt",
                        programs.launcher().toString())
                .finish()
                .refused("Nothing was written");
        assertThat(box.read("r.jsonl")).isEqualTo(before);
    }

    @Test
    void followingPrintsNewMessagesUntilItIsStopped() throws Exception {
        box.say("ann", "old");
        try (Child show = programs.roomyx("room show r.jsonl --follow --json")) {
            show.awaitOutput("(old)");
            box.say("bo", "new");
            show.awaitOutput("(new)");
            assertThat(show.signal("TERM").ok().lines()).hasSize(2);
        }
    }
}

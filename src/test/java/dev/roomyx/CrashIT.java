package dev.roomyx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.Draft;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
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
                    writer.append(List.of(Draft.of("ann", body + " " + "x".repeat(n % 10 == 0 ? 40_000 : 200))));
                }
                System.out.print(body + "\n");
                Sleeper.millis(2);
            }
        }
    }

    /** {@code -Dkills} sets how many. Each writer is killed at a random moment, while three others go on. */
    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    void racingWritersThatAreKilledLoseAndRepeatNothing() throws Exception {
        int kills = Integer.getInteger("kills", 16);
        List<String> acknowledged = new ArrayList<>();
        Deque<Child> writers = new ArrayDeque<>();
        try {
            for (int killed = 0; killed < kills; killed++) {
                while (writers.size() < Math.min(4, kills - killed)) {
                    writers.add(startWriter("w" + (killed + writers.size())));
                }
                Child victim = writers.element();
                victim.awaitOutput("(\n)");
                Sleeper.millis(ThreadLocalRandom.current().nextInt(30));
                assertThat(victim.process().isAlive())
                        .as("a writer runs until it is killed")
                        .isTrue();
                writers.remove().close();
                acknowledged.addAll(victim.out().lines().toList());
            }
        } finally {
            writers.forEach(Child::close);
        }
        box.say("bo", "survivor");

        List<String> written = new ArrayList<>();
        try (LogSnapshot log = box.room().snapshot()) {
            for (Message message : log.after(0)) {
                written.add(message.body().split(" ")[0]);
                assertThat(message.seq()).isEqualTo(written.size());
            }
        }
        box.run("room check r.jsonl").ok();
        Set<String> distinct = new HashSet<>(written);
        assertThat(distinct).as("no message is there twice").hasSameSizeAs(written);
        assertThat(acknowledged).filteredOn(body -> !distinct.contains(body)).isEmpty();
        System.out.printf(
                "%d kills: %d messages acknowledged, all there once; %d more written; %d torn lines set aside%n",
                kills,
                acknowledged.size(),
                written.size() - 1 - acknowledged.size(),
                box.dir.toFile().list((folder, name) -> name.contains(".torn-")).length);
    }

    private Child startWriter(String name) throws IOException {
        return programs.start(
                Programs.JAVA,
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -cp",
                System.getProperty("java.class.path"),
                Writer.class.getName(),
                name);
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

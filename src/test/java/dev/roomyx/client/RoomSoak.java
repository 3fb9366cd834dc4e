package dev.roomyx.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.client.model.LocalRooms;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.testing.Trends;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A day of a served room. A tick stands for the two seconds that the terminal UI waits between calls. */
class RoomSoak {
    private static final int TICKS_AN_HOUR = 1_800;

    private final Trends trends = new Trends("A room");
    private Sandbox box;
    private RoomServer server;
    private RoomConnection connection;
    private Viewer viewer;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        box.say("ann", "Use Redis", "--kind pitch");
        server = box.serve();
        connection =
                RoomConnection.toServer(server.url(), null, box.workspace(), new LocalRooms(box.commandEnvironment()));
        viewer = new Viewer(connection, box);
    }

    @AfterEach
    void tearDown() {
        viewer.close();
        server.close();
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void nothingGrowsWithTheNumberOfCalls() throws IOException {
        for (int hour = 1; hour <= 24; hour++) {
            if (hour == 3) {
                box.appendRaw("a damaged line\n");
            } else if (hour == 6) {
                restart();
            }
            for (int tick = 1; tick <= TICKS_AN_HOUR; tick++) {
                tick(tick, "at " + hour + "." + tick);
            }
            trends.record(server.url());
        }
        trends.assertFlatAfter(8);
        try (LogSnapshot log = box.room().snapshot()) {
            assertThat(log.damage()).hasSize(1);
            assertThat(log.messageCount())
                    .isEqualTo(log.lastSeq())
                    .isEqualTo(1 + 24 * (2 * TICKS_AN_HOUR / 5 + TICKS_AN_HOUR / 600));
        }
    }

    private void tick(int tick, String now) throws IOException {
        box.clock.advance(Duration.ofSeconds(2));
        if (tick % 5 == 0) {
            CompletableFuture<Void> rival =
                    CompletableFuture.runAsync(() -> box.say("bo", "Bo " + now, "--in-reply-to 1 --score 70"));
            box.say("ann", "**Ann** " + now, "--key", now.substring(3));
            rival.join();
            RawHttp.tool(server.url(), "room.get_delta_for", "{'agent_id':'ann'}");
            viewer.sync().screen().shows("Ann " + now, "Bo " + now);
        } else {
            viewer.sync().screen().hasTopLine("[connected]");
        }
        if (tick % 30 == 0) {
            String wait = RawHttp.request(
                    "tools/call", "{'name':'room.wait','arguments':{'since_seq':99999999,'timeout_ms':100}}");
            RawHttp.abandon(server.url(), wait, tick % 60 == 0 ? 1 : 0.9);
        }
        if (tick % 600 == 0) {
            viewer.press("PgUp", "PgUp", "/Ann " + now, "Enter", "Esc", "v", "v", "G", "ockeep it cheap", "Enter", "G");
            box.run(
                            "room ack r.jsonl --record",
                            box.run("room commands r.jsonl").jsonList().get(0).string("id"))
                    .ok();
        }
    }

    private void restart() {
        server.close();
        viewer.sync().screen().hasTopLine("[disconnected]");
        server = box.serve();
        trends.restarted();
        assertThat(connection.reconnect()).isTrue();
    }
}

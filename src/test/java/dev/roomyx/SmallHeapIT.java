package dev.roomyx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.mcp.client.RoomClient;
import dev.roomyx.owner.Order;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The largest legal input works in a heap of 256 MB, or is refused by the name of its limit. */
@Tag("slow")
class SmallHeapIT {
    private Sandbox box;
    private Programs programs;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        programs = new Programs(box);
        programs.environment.put("ROOMYX_JAVA_OPTS", "-Xmx256m");
        box.newRoom();
    }

    private Outcome appendBatch(String line, int count) throws Exception {
        Child append = programs.roomyx("room append r.jsonl --many");
        append.write(line.repeat(count));
        return append.finish();
    }

    /** The one character beyond Latin-1 makes the JVM keep two bytes for each. */
    @ParameterizedTest
    @ValueSource(ints = {200, 7_000_000})
    void aBatchOf63MibIsAppended(int bodySize) throws Exception {
        String line = "{\"from\":\"ann\",\"body\":\"€" + "x".repeat(bodySize) + "\"}\n";
        int count = (63 << 20) / (bodySize + 90);
        assertThat(appendBatch(line, count).ok()).endsWith("Appended seq " + count + " from ann.\n");
    }

    @Test
    void aBatchThatOutgrowsTheLimitAsItIsEncodedIsRefused() throws Exception {
        String line = "{\"from\":\"ann\",\"body\":\"\"}\n";
        appendBatch(line, (63 << 20) / line.length()).refused("limit of 64 MiB", "Nothing was written");
    }

    @Test
    void aLineOf63MibIsRefused() throws Exception {
        appendBatch("{\"from\":\"ann\",\"body\":\"" + "x".repeat(63 << 20) + "\"}", 1)
                .refused("limit of");
    }

    @Test
    void largeOwnerCommandsAreQueuedUpToALimitInAll() throws Exception {
        try (Child server = programs.roomyx("serve r.jsonl --port 0");
                RoomClient client = new RoomClient(server.url(), null)) {
            Order order = Order.of(CommandKind.CONSTRAINT, "€" + "x".repeat(4_190_000));
            URI url = server.url();
            List<CompletableFuture<String>> posts = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> outcomeOfPosting(order, url), task -> new Thread(task).start()))
                    .limit(12)
                    .toList();
            assertThat(posts.stream().map(CompletableFuture::join))
                    .filteredOn(outcome -> !outcome.contains("limit of 8 MiB"))
                    .containsExactly("queued", "queued");
            assertThat(client.pending()).hasSize(2);
        }
    }

    private static String outcomeOfPosting(Order order, URI server) {
        try (RoomClient client = new RoomClient(server, null)) {
            return client.post(order).status().word();
        } catch (RoomyxException refusal) {
            return refusal.getMessage();
        }
    }

    @Test
    void aHeapThatIsTooSmallIsNamedWithItsRemedy() throws Exception {
        programs.environment.put("ROOMYX_JAVA_OPTS", "-Xmx24m");
        box.write("body.txt", "x".repeat(8_000_000));
        programs.roomyx("room append r.jsonl --from ann --body-file body.txt")
                .finish()
                .refused("ran out of memory", "heap of 24 MB", "ROOMYX_JAVA_OPTS");
    }
}

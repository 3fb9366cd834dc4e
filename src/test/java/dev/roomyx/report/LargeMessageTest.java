package dev.roomyx.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Allocations;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A large message costs its size once, however many other messages refer to it or lie beside it. */
class LargeMessageTest {
    private static final int REPLIES = 300;
    private static final int LARGE = 1_000_000;

    /** Reading the large message again for each reply would allocate several times this. */
    private static final long ALLOWED_EXTRA_BYTES = 200L * LARGE;

    @TempDir
    Path root;

    private static String envelope(String from, String kind, String body, long inReplyTo) {
        return Json.compact(new JsonObject()
                        .put("from", from)
                        .put("kind", kind)
                        .put("body", body)
                        .put("in_reply_to", inReplyTo == 0 ? null : inReplyTo))
                + "\n";
    }

    /** Half of the replies are to the pitch, and each of the others is to the message before it. */
    private Sandbox roomWith(String author, String pitch) throws IOException {
        Sandbox box = new Sandbox(Files.createTempDirectory(root, "room"));
        box.newRoom();
        StringBuilder batch = new StringBuilder(envelope(author, "pitch", pitch, 0));
        for (int seq = 2; seq <= REPLIES; seq++) {
            batch.append(envelope("bo", "challenge", "Why?", seq % 2 == 0 ? 1 : seq - 1));
        }
        box.pipe(batch.toString(), "room append r.jsonl --many").ok();
        return box;
    }

    private static long costOf(Sandbox box, String command) {
        return Allocations.of(() -> box.run("room " + command + " r.jsonl").ok());
    }

    @ParameterizedTest
    @ValueSource(strings = {"report", "report --format html", "show", "answer"})
    void aViewReadsALargePitchOnlyAFewTimes(String command) throws IOException {
        long small = costOf(roomWith("ann", "Redis"), command);
        long large = costOf(roomWith("ann", "Redis\n" + "word ".repeat(LARGE / 5)), command);
        assertThat(large - small).isLessThan(ALLOWED_EXTRA_BYTES);
    }

    @Test
    void aBatchOfScoresReadsALargePitchOnlyAFewTimes() throws IOException {
        Sandbox box = roomWith("ann", "word ".repeat(LARGE / 5));
        String scores = "{\"from\":\"bo\",\"body\":\"\",\"in_reply_to\":1,\"score\":90}\n".repeat(REPLIES);
        assertThat(Allocations.of(
                        () -> box.pipe(scores, "room append r.jsonl --many").ok()))
                .isLessThan(ALLOWED_EXTRA_BYTES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"report", "show", "verdict"})
    void aVeryLongAuthorsNameIsNotPrintedForEachReply(String command) throws IOException {
        Sandbox box = roomWith("x".repeat(50_000), "Redis");
        box.pipe(envelope("ann", "pitch", "Postgres", 0).repeat(20), "room append r.jsonl --many")
                .ok();
        assertThat(box.run("room " + command + " r.jsonl").ok().length()).isLessThan(200_000);
    }

    @Test
    void aLargeRosterIsNotListedForEachCandidate() throws IOException {
        Sandbox box = new Sandbox(root);
        String roster = IntStream.range(0, 500).mapToObj(n -> "s" + n).collect(Collectors.joining(","));
        box.run("room new r.jsonl --goal g --roster " + roster).ok();
        box.say("s0", "Redis", "--kind pitch");
        box.say("s1", "Good", "--in-reply-to 1 --score 90");
        box.say("s2", "Good", "--in-reply-to 1 --score 90");
        assertThat(box.run("room verdict r.jsonl").ok())
                .contains("waiting for s0, s1, s2, s3, s4, s5, s6, s7 and 492 more");
    }
}

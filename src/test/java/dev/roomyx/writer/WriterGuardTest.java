package dev.roomyx.writer;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Message;
import dev.roomyx.testing.RoomLogAssert;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriterGuardTest {
    private static final String APPEND = "room append r.jsonl --from ann --body x";

    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    private String claim(String flags) {
        return box.run("room claim r.jsonl " + flags).ok().strip();
    }

    private Path leaseFile() {
        return box.dir.resolve(".roomyx/rooms/writers/"
                + Sha256.hex(box.log().toString().getBytes(UTF_8)).substring(0, 16) + ".json");
    }

    private JsonObject foreignLease() throws IOException {
        JsonObject lease = Json.parseObject(box.fixture("npm-0.12.2/lease.json"));
        box.write(leaseFile().toString(), box.fixture("npm-0.12.2/lease.json"));
        box.clock.set(Instant.ofEpochMilli(lease.integer("at", 0)));
        return lease;
    }

    @Test
    void aClaimShutsEveryoneElseOut() throws IOException {
        String token = claim("");
        Files.createSymbolicLink(box.dir.resolve("alias.jsonl"), box.log());
        for (String command : List.of(
                APPEND,
                APPEND + " --take-over",
                APPEND.replace("r.jsonl", "alias.jsonl"),
                APPEND + " --registry other.json",
                "room claim r.jsonl",
                "room claim r.jsonl --take-over",
                "room edit r.jsonl --pass 5",
                "room repair r.jsonl")) {
            box.run(command).refused("holds the claim");
        }
        box.run(APPEND + " --as wrong").refused("matches no claim");
        box.run("room release r.jsonl --as wrong").refused("matches no claim");
        box.run("room steer r.jsonl veto no").ok();
        box.run(APPEND + " --as " + token).ok();
        box.environment.put("ROOMYX_DISPATCHER", token);
        box.run(APPEND).ok();
        assertThatLog(box.log()).hasBodies("x", "x");
    }

    @Test
    void ofRacingClaimantsOneWins() {
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .map(n -> box.run("room claim r.jsonl").code())
                        .filter(code -> code == 0)
                        .count())
                .isEqualTo(1);
    }

    @Test
    void aClaimLastsFromItsLastUseAndItsHolderMayComeBack() {
        String token = claim("--ttl 100");
        box.clock.advance(Duration.ofSeconds(90));
        box.run(APPEND + " --as " + token).ok();
        box.clock.advance(Duration.ofSeconds(90));
        box.run(APPEND + " --take-over").refused("for another 10 s");
        box.clock.advance(Duration.ofSeconds(20));
        box.run(APPEND).refused("lapsed", "--take-over");
        assertThat(claim("--as " + token)).isEqualTo(token);
        box.run(APPEND).refused("for another 100 s");
    }

    @Test
    void takingOverALapsedClaimEndsItsToken() {
        String old = claim("");
        box.clock.advance(Duration.ofMinutes(15));
        box.run("room claim r.jsonl").refused("lapsed");
        assertThat(claim("--take-over")).isNotEqualTo(old);
        box.run(APPEND + " --as " + old).refused("matches no claim");
    }

    @Test
    void releasingRemovesTheClaimAndItsMirror() {
        String token = claim("");
        assertThat(leaseFile()).content().contains("\"at\":" + box.clock.millis());
        box.run("room release r.jsonl").refused("--force");
        box.run("room release r.jsonl --as " + token).ok();
        assertThat(leaseFile()).doesNotExist();
        box.run(APPEND).ok();
    }

    @Test
    void aForcedReleaseSaysSoInTheLog() {
        claim("");
        box.run("room release r.jsonl --force").ok();
        assertThat(box.run("room release r.jsonl --force").ok()).contains("no claim");
        assertThatLog(box.log())
                .messages()
                .singleElement()
                .extracting(Message::body)
                .asString()
                .contains("release --force");
    }

    @Test
    void aHeldLeaseOfTheNpmPackageYieldsToNoFlag() throws IOException {
        foreignLease();
        for (String command : List.of(
                APPEND,
                APPEND + " --take-over",
                "room claim r.jsonl --take-over",
                "room release r.jsonl --force",
                "room repair r.jsonl")) {
            box.run(command).refused("holds the writer lease");
        }
    }

    @Test
    void aStaleLeaseIsTakenOverWithANoteAndNoneIsLeft() throws IOException {
        long pid = foreignLease().integer("pid", 1);
        box.clock.advance(Duration.ofSeconds(31));
        box.run(APPEND).refused("stale", "--take-over");
        assertThat(box.run(APPEND + " --take-over").ok())
                .isEqualTo("Appended seq 1 from ann.\nAppended seq 2 from owner.\n");
        assertThat(RoomLogAssert.messagesOf(box.log()).get(1).body())
                .startsWith("--take-over: 1 message(s) appended to " + box.log())
                .endsWith("(took over from pid " + pid + ")");
        assertThat(leaseFile()).doesNotExist();
        box.run(APPEND).ok();
    }
}

package dev.roomyx.log;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogWritingTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    private RoomLogService failingAfter(AtomicInteger steps) {
        return new RoomLogService(box.clock, note -> {}, (file, options) -> new FailingChannel(file, options, steps));
    }

    @Test
    void aFailureAtAnyWriteOrAtTheForceLeavesTheLogAsItWas() throws IOException {
        box.write("r.jsonl", box.read("r.jsonl").stripTrailing());
        String before = box.read("r.jsonl");
        int failures = 0;
        while (true) {
            try (LogWriter writer =
                    failingAfter(new AtomicInteger(failures)).open(box.log()).lock()) {
                writer.append(List.of(Draft.of("ann", "one"), Draft.of("bo", "two")));
                break;
            } catch (RoomyxException e) {
                assertThat(e).hasMessageContainingAll("No space left on device", "Nothing was written");
                assertThat(box.read("r.jsonl")).isEqualTo(before);
                failures++;
            }
        }
        int batchBytes = box.read("r.jsonl").length() - before.length() - 1;
        assertThat(failures)
                .as("the missing line feed, each write, and the force")
                .isEqualTo(1 + (batchBytes + 15) / 16 + 1);
        assertThatLog(box.log()).isSound().hasBodies("one", "two");
    }

    @Test
    void aRoomThatCannotBeWrittenWholeIsNotCreated() {
        Path path = box.dir.resolve("new.jsonl");
        assertThatThrownBy(() -> failingAfter(new AtomicInteger(2)).create(path, Goal.of("g"), List.of()))
                .hasMessageContaining("No space left");
        assertThat(path).doesNotExist();
    }

    @Test
    void racingThreadsLoseNothingAlsoThroughASymlink() throws Exception {
        Path alias = Files.createSymbolicLink(box.dir.resolve("alias.jsonl"), box.log());
        List<CompletableFuture<Void>> writers = IntStream.range(0, 6)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 20)
                                .forEach(n -> box.run(
                                                "room append --from ann --body " + writer + "-" + n,
                                                (writer % 2 == 0 ? alias : box.log()).toString())
                                        .ok()),
                        task -> new Thread(task).start()))
                .toList();
        writers.forEach(CompletableFuture::join);
        assertThatLog(box.log())
                .isSound()
                .messages()
                .extracting(Message::body)
                .hasSize(120)
                .doesNotHaveDuplicates();
    }

    @Test
    void aForeignLockIsWaitedFor() throws Exception {
        Path lock = box.write("r.jsonl.lock", "123-abc");
        CompletableFuture<Void> append = CompletableFuture.runAsync(() -> box.say("ann", "late"));
        await().during(Duration.ofMillis(300)).until(() -> !append.isDone());
        Files.delete(lock);
        append.join();
        assertThatLog(box.log()).hasBodies("late");
    }

    @Test
    void anAbandonedLockIsReclaimed() throws IOException {
        Files.setLastModifiedTime(
                box.write("r.jsonl.lock", "123-abc"),
                FileTime.from(Instant.now().minusSeconds(31)));
        box.say("ann", "after theirs");
        box.write("r.jsonl.lock", "roomyx-oslock-dead");
        box.say("ann", "after ours");
        assertThatLog(box.log()).hasBodies("after theirs", "after ours");
        assertThat(box.dir.resolve("r.jsonl.lock")).doesNotExist();
    }

    @Test
    void aRetryKeyWritesOnceWithinTheLastThousandMessages() {
        box.say("ann", "once", "--key k");
        box.fill(999);
        assertThat(box.run("room append r.jsonl --from ann --body once --key k").ok())
                .isEqualTo("Appended seq 1 from ann.\n");
        box.run("room append r.jsonl --from ann --body other --key k").refused("belongs to seq 1");
        box.fill(1);
        assertThat(box.run("room append r.jsonl --from ann --body once --key k").ok())
                .isEqualTo("Appended seq 1002 from ann.\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --from bo --in-reply-to 3                       | earlier seq
        --from bo --seen 3                              | seen must be
        --from bo --in-reply-to 1 --score 101           | off the scale of 0 to 100
        --from bo --in-reply-to 1 --score -1            | off the scale
        --from bo --in-reply-to 1 --score NaN           | must be a number
        --from bo --in-reply-to 2 --vote yes            | not a pitch
        --from bo --vote yes                            | needs in_reply_to
        --from bo --in-reply-to 1 --vote maybe          | yes, no, reservations
        --from owner --in-reply-to 1 --vote yes         | Only participants
        --from bo --in-reply-to 1 --score 5 --kind pitch | needs the kind vote
        --from bo --kind pitsh                          | Did you mean pitch
        --from bo --as nobody                           | matches no claim
        """)
    void aBadMessageIsRefusedAndWritesNothing(String flags, String reason) {
        box.say("ann", "pitch", "--kind pitch");
        box.say("ann", "remark");
        box.run("room append r.jsonl --body x " + flags).refused(reason);
        assertThatLog(box.log()).hasBodies("pitch", "remark");
    }

    @Test
    void aBatchIsCheckedWholeAndMayReferToItself() {
        String batch = """
            {"from":"ann","body":"p","kind":"pitch"}

            {"from":"bo","body":"v","in_reply_to":1,"score":%d}
            """;
        box.pipe(batch.formatted(500), "room append r.jsonl --many").refused("Message 2", "Nothing was written");
        box.pipe("{\"from\":\"ann\",\"body\":\"p\",\"knd\":\"pitch\"}", "room append r.jsonl --many")
                .refused("Line 1", "knd");
        assertThat(box.pipe(batch.formatted(50), "room append r.jsonl --many").ok())
                .isEqualTo("Appended seq 1 from ann.\nAppended seq 2 from bo.\n");
    }

    @Test
    void whatIsPastALimitIsRefused() {
        box.pipe("\n".repeat(5 << 20), "room append r.jsonl --from ann --body-file -")
                .refused("limit of 8 MiB");
        box.pipe(" ".repeat(65 << 20), "room append r.jsonl --many").refused("limit of 64 MiB");
        box.run(
                        "room new big.jsonl --goal g --roster",
                        IntStream.rangeClosed(0, 500).mapToObj(n -> "p" + n).collect(joining(",")))
                .refused("limit of 500");
        assertThatLog(box.log()).hasBodies();
    }

    @Test
    void aLineHasTheKeysInTheNpmPackagesOrder() throws IOException {
        box.say("ANN", "é", "--kind Pitch --seen 0 --key k");
        assertThat(box.read("r.jsonl")).endsWith("""
            {"type":"message","seq":1,"from":"ann","body":"é","kind":"pitch","ts":"2026-01-02T03:04:05.678Z","seen":0,"key":"k"}
            """);
    }

    @Test
    void anUnknownAuthorIsWrittenWithAWarning() {
        assertThat(box.run("room append r.jsonl --from anne --body x").err()).contains("Did you mean ann?");
        assertThatLog(box.log()).hasBodies("x");
    }
}

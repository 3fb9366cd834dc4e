package dev.roomyx.log;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.RoomLogAssert;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LogReadingTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        box.say("ann", "één 咖啡", "--kind pitch");
        box.say("bo", "two");
    }

    static Stream<UnaryOperator<String>> savedByAnEditor() {
        return Stream.of(
                text -> "\uFEFF" + text,
                text -> text.replace("\n", "\r\n"),
                text -> "\n \n" + text.replace("\n", "\n\t\n"),
                String::stripTrailing,
                text -> text.replace("\"seq\"", "\"extra\":[1,{}],\"seq\""),
                text -> text.replace("\"pitch\"", "\"PITCH\",\"in_reply_to\":null"),
                text -> text.replace("\"seq\":2", "\"seq\":2.0"),
                text -> "\uFEFF" + text.replace("\n", "\r\n").stripTrailing());
    }

    @ParameterizedTest
    @MethodSource("savedByAnEditor")
    void aLogAsEditorsSaveItReadsAndGrowsLikeACleanOne(UnaryOperator<String> save) throws IOException {
        Outcome clean = box.run("room show r.jsonl --json");
        box.write("r.jsonl", save.apply(box.read("r.jsonl")));
        assertThat(box.run("room show r.jsonl --json")).isEqualTo(clean);
        box.say("cy", "three");
        assertThatLog(box.log()).isSound().hasBodies("één 咖啡", "two", "three");
    }

    @Test
    void aLogCutAtAnyByteKeepsItsWholeLinesAndTakesAnAppend() throws IOException {
        byte[] whole = Files.readAllBytes(box.log());
        List<Integer> lineEnds = IntStream.range(0, whole.length)
                .filter(i -> whole[i] == '\n')
                .boxed()
                .toList();
        for (int length = 0; length <= whole.length; length++) {
            int cut = length;
            long wholeLines = lineEnds.stream().filter(end -> end <= cut).count();
            Files.write(box.log(), Arrays.copyOf(whole, cut));
            Outcome append = box.run("room append r.jsonl --from cy --body next");
            if (wholeLines == 0) {
                append.refused("is not a room log");
                assertThat(box.log()).hasSize(cut);
            } else {
                assertThat(append.ok()).isEqualTo("Appended seq " + wholeLines + " from cy.\n");
                assertThatLog(box.log()).isSound();
            }
        }
    }

    @Test
    void aTornLineIsHiddenAndThenMovedAside() throws IOException {
        box.appendRaw("{\"type\":\"message\",\"seq\":3,\"bo");
        assertThat(box.run("room state r.jsonl").json().has("damaged_lines")).isFalse();
        assertThat(box.run("room append r.jsonl --from cy --body next").err()).contains("torn");
        assertThat(box.read("r.jsonl.torn-2026-01-02T03-04-05-678Z")).isEqualTo("{\"type\":\"message\",\"seq\":3,\"bo");
    }

    @Test
    void badLinesAreSkippedReportedByTrueNumberAndRepaired() throws IOException {
        box.appendRaw("\nnot json\n");
        Files.write(box.log(), new byte[] {'"', (byte) 0xE9, '"', '\n'}, StandardOpenOption.APPEND);
        box.appendRaw("[".repeat(100) + "]".repeat(100) + "\n");
        box.say("cy", "three");
        Outcome state = box.run("room state r.jsonl");
        assertThat(Json.compact(state.json().get("damaged_lines"))).isEqualTo("[5,6,7]");
        assertThat(state.err()).contains("line 5", "not UTF-8", "limit of 64");
        Outcome check = box.run("room check r.jsonl");
        check.refused("3 problems");
        assertThat(check.out()).startsWith("line 5: ");

        byte[] damaged = Files.readAllBytes(box.log());
        assertThat(box.run("room repair r.jsonl").ok()).contains("Removed 3 lines");
        assertThat(box.dir.resolve("r.jsonl.bak-2026-01-02T03-04-05-678Z")).hasBinaryContent(damaged);
        assertThatLog(box.log()).isSound().hasBodies("één 咖啡", "two", "three");
        assertThat(box.run("room repair r.jsonl").ok()).contains("Nothing to repair");
    }

    @Test
    void seqsThatRepeatOrFallAreReadInFileOrder() throws IOException {
        for (int seq : new int[] {9, 9, 4}) {
            box.appendRaw("{\"type\":\"message\",\"seq\":" + seq + ",\"from\":\"Cy\",\"body\":\"" + seq
                    + "\",\"kind\":\"joke\"}\n");
        }
        box.say("ann", "ten");
        assertThatLog(box.log()).messages().extracting(Message::seq).containsExactly(1L, 2L, 9L, 9L, 4L, 10L);
        assertThat(box.run("room check r.jsonl").out()).contains("line 5: seq 9 repeats", "line 6: seq 4 falls");
        assertThat(box.run("room show r.jsonl --from cy --since 3").ok()).contains("#4 Cy  joke");
    }

    @Test
    void aLinePastTheLimitIsSkipped() throws IOException {
        box.appendRaw("{\"type\":\"message\",\"seq\":3,\"from\":\"cy\",\"body\":\"" + "x".repeat(33 << 20) + "\"}\n");
        assertThat(box.run("room append r.jsonl --from cy --body after").err()).contains("line 4", "32 MiB");
        assertThatLog(box.log()).hasBodies("één 咖啡", "two", "after");
    }

    @Test
    void whatIsNoLogIsRefusedByNameAndNeverWritten() throws IOException {
        String log = box.read("r.jsonl");
        for (byte[] content : List.of(
                "# Notes\n".getBytes(UTF_8),
                log.getBytes(StandardCharsets.UTF_16),
                Json.pretty(Json.parse(log.lines().findFirst().orElseThrow())).getBytes(UTF_8))) {
            Files.write(box.log(), content);
            box.run("room append r.jsonl --from ann --body x").refused("r.jsonl is not a room log", "Expected UTF-8");
            assertThat(box.log()).hasBinaryContent(content);
        }
        box.run("room state .").refused("directory");
        box.run("room state gone.jsonl").refused("no room log at");
    }

    @Test
    void aFileThatIsReplacedOrShortenedIsIndexedAgain() throws IOException {
        RoomLog log = box.room();
        List<String> lines = Files.readAllLines(box.log());
        assertThat(log.state().goal().statement()).isEqualTo("Pick a queue");
        Files.write(box.log(), List.of(lines.get(0).replace("queue", "shell"), lines.get(1)));
        try (LogSnapshot snapshot = log.snapshot()) {
            assertThat(snapshot.lastSeq()).isEqualTo(1);
            assertThat(snapshot.state().goal().statement()).isEqualTo("Pick a shell");
        }
    }

    @Test
    void anyUnicodeComesBackAsItWasWritten() {
        Random random = new Random(20260102);
        int[] ranges = {0x20, 0x100, 0x3000, 0x10000, 0x110000};
        List<String> bodies = Stream.generate(() -> random.ints(random.nextInt(60), 0, ranges.length)
                        .map(range -> random.nextInt(ranges[range]))
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                        .toString())
                .limit(2_000)
                .toList();
        try (LogWriter writer = box.room().lock()) {
            writer.append(bodies.stream().map(body -> Draft.of("cy", body)).toList());
        }
        assertThat(RoomLogAssert.messagesOf(box.log()).stream().skip(2).map(Message::body))
                .containsExactlyElementsOf(bodies);
        assertThatLog(box.log()).isSound();
    }
}

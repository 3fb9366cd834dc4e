package dev.roomyx.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogIndexTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    @Test
    void aSmallLogGetsNoIndex() {
        box.fill(20);
        box.run("room state r.jsonl").ok();
        assertThat(box.dir.resolve("r.jsonl.idx")).doesNotExist();
    }

    @Test
    void answersAreTheSameWithAGoodABrokenOrNoIndex() throws IOException {
        box.run("room edit r.jsonl --pass 70 --add di:Di").ok();
        box.fill(3_000);
        box.appendRaw("rubbish\n");
        box.say("cy", "keyed", "--key k --seen 2990");
        Supplier<List<Outcome>> answers = () -> List.of(
                box.run("room state r.jsonl"),
                box.run("room delta r.jsonl --for cy"),
                box.run("room append r.jsonl --from cy --body keyed --key k"));
        List<Outcome> indexed = answers.get();
        Path index = box.dir.resolve("r.jsonl.idx");
        byte[] bytes = Files.readAllBytes(index);
        bytes[bytes.length / 2] ^= 1;
        Files.write(index, bytes);
        assertThat(answers.get()).isEqualTo(indexed);
        Files.delete(index);
        Files.createDirectories(index.resolve("blocked"));
        assertThat(answers.get()).isEqualTo(indexed);
    }

    @Test
    void theIndexOfAnotherLogIsNotTrusted() throws IOException {
        box.fill(3_000);
        box.run("room state r.jsonl").ok();
        box.write("r.jsonl", box.read("r.jsonl").replace("Pick a queue", "Pick a shell") + "\n");
        assertThat(box.run("room state r.jsonl").ok()).contains("Pick a shell");
    }

    @Test
    void bisectionAgreesWithAScanWhateverTheOrderOfSeqs() throws IOException {
        Random random = new Random(7);
        List<Long> seqs = new ArrayList<>();
        StringBuilder lines = new StringBuilder();
        for (long top = 1; seqs.size() < 1_500; top += 1 + random.nextInt(3)) {
            long seq = random.nextInt(200) == 0 ? 1 + random.nextLong(top) : top;
            seqs.add(seq);
            lines.append("{\"type\":\"message\",\"seq\":%d,\"from\":\"ann\",\"body\":\"%s\"}\n"
                    .formatted(seq, "x".repeat(random.nextInt(900))));
            lines.append(random.nextInt(100) == 0 ? "damaged\n" : "");
        }
        box.appendRaw(lines.toString());
        try (LogSnapshot log = box.room().snapshot()) {
            random.longs(60, 0, 3_200)
                    .forEach(since -> assertThat(log.after(since))
                            .extracting(Message::seq)
                            .isEqualTo(seqs.stream().filter(seq -> seq > since).toList()));
        }
    }
}

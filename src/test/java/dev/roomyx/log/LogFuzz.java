package dev.roomyx.log;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;

/** Whatever follows a state line, every command reads the log, and one who follows it sees what a new reader sees. */
public final class LogFuzz {
    private static Sandbox box;
    private static String stateLine;

    private LogFuzz() {}

    public static List<String> seeds() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String log : List.of(
                "src/test/resources/fixtures/npm-0.12.2/room.jsonl",
                "src/test/resources/fixtures/v1/room.jsonl",
                "src/main/resources/roomyx/demo/room.jsonl")) {
            lines.addAll(Files.readAllLines(Path.of(log)));
        }
        return IntStream.range(0, lines.size())
                .mapToObj(first -> lines.stream().skip(first).limit(6).collect(joining("\n")))
                .toList();
    }

    public static void fuzzerInitialize() throws IOException {
        box = new Sandbox(Files.createTempDirectory("log"));
        stateLine = Files.readString(box.newRoom());
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        box.write("r.jsonl", stateLine);
        Files.write(box.log(), Arrays.copyOf(bytes, bytes.length / 2), StandardOpenOption.APPEND);
        RoomLog followed = box.room();
        followed.snapshot().close();
        Files.write(box.log(), Arrays.copyOfRange(bytes, bytes.length / 2, bytes.length), StandardOpenOption.APPEND);

        try (LogSnapshot grown = followed.snapshot();
                LogSnapshot fresh = box.room().snapshot()) {
            assertThat(grown.damage()).isEqualTo(fresh.damage());
            assertThat(Json.compact(grown.state())).isEqualTo(Json.compact(fresh.state()));
            List<Message> all = read(fresh.after(0));
            assertThat(all).hasSize((int) grown.messageCount());
            long middle = all.isEmpty() ? 0 : all.get(all.size() / 2).seq();
            assertThat(read(grown.after(middle)))
                    .isEqualTo(all.stream()
                            .filter(message -> message.seq() > middle)
                            .toList());
        }
        List<String> commands = List.of(
                "delta r.jsonl --for ann",
                "show r.jsonl",
                "verdict r.jsonl",
                "report r.jsonl --format html",
                "report r.jsonl");
        assertThat(box.run("room " + commands.get(bytes.length % commands.size()))
                        .ok())
                .doesNotContain("\u001b");

        Files.write(box.log(), bytes);
        assertThat(box.run("room state r.jsonl").err()).doesNotContain("failed unexpectedly");
    }

    private static List<Message> read(MessageCursor cursor) {
        return StreamSupport.stream(cursor.spliterator(), false).toList();
    }
}

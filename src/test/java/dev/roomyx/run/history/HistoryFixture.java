package dev.roomyx.run.history;

import dev.roomyx.debate.RunFixture;
import dev.roomyx.registry.RoomIds;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;

/** Rooms that are asked in several folders of one user. */
@Timeout(90)
abstract class HistoryFixture extends RunFixture {

    /** A room that a test has asked for. */
    record Asked(String id, Path log) {}

    Outcome runIn(Path folder, String line, String... more) {
        return box.run(folder, new byte[0], line, more);
    }

    /** Holds a quick room to its end. */
    Asked ask(Path folder, String question, String... flags) {
        Outcome run = runIn(folder, "ask --quick --json --agent openai:fake " + String.join(" ", flags), question);
        Path log = Path.of(run.json().string("log"));
        return new Asked(RoomIds.derivedFrom(log), log);
    }

    /** Creates a folder beside the sandbox's project, with a {@code .roomyx} of its own. */
    Path otherProject() throws IOException {
        return Files.createDirectories(box.home.resolve("other/.roomyx")).getParent();
    }

    void init() throws IOException {
        Files.createDirectories(box.dir.resolve(".roomyx"));
    }

    /** Leaves a room in the home folder as the release did that stored neither its project nor an index. */
    void copyRoomOfEarlierRelease(String name) throws IOException {
        Path folder = Files.createDirectories(box.home.resolve(".roomyx/rooms/logs"));
        Files.writeString(folder.resolve(name + ".jsonl"), box.fixture("v2/ask.jsonl"));
    }
}

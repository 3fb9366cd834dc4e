package dev.roomyx.run.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Repository;
import dev.roomyx.writer.ProcessLease;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoomDeleteTest extends HistoryFixture {
    /** Returns the files in the home folder and the project whose names or content have one of these words. */
    private List<Path> tracesOf(String... words) throws IOException {
        List<Path> traces = new ArrayList<>();
        try (Stream<Path> files = Files.walk(box.home)) {
            for (Path file : files.toList()) {
                String text =
                        file + (Files.isRegularFile(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "");
                if (Stream.of(words).anyMatch(text.toLowerCase(Locale.ROOT)::contains)) {
                    traces.add(file);
                }
            }
        }
        return traces;
    }

    @Test
    void noFileNamesADeletedRoomAndTheOtherRoomsStay() throws Exception {
        new Repository(box);
        init();
        box.write("facts.txt", "Four engineers.");
        Asked kept = ask(box.dir, "Which queue?");
        Asked room = ask(box.dir, "Whom to dismiss?", "--context", "facts.txt");
        box.run("ask --continue --log " + room.id(), "Why dismiss?").ok();
        box.workspace().convened().add(room.id(), room.log());
        Files.writeString(room.log(), "dismiss\n{\"dismiss", StandardOpenOption.APPEND);
        box.run("room repair " + room.id()).ok();
        assertThat(tracesOf("dismiss"))
                .contains(box.dir.resolve(".git/info/exclude"), box.dir.resolve(".roomyx/rooms/history.jsonl"));

        assertThat(box.run("room delete --yes " + room.id()).ok()).isEqualTo("Deleted the room " + room.id() + ".\n");

        assertThat(tracesOf("dismiss", room.id())).isEmpty();
        assertThat(box.run("rooms history").ok()).contains(kept.id());
        assertThat(box.run("room answer last --json").ok()).contains("Which queue?");
    }

    @Test
    void whatIsLeftOfARoomWhoseLogWasRemovedByHandGoesToo() throws IOException {
        Asked room = ask(box.dir, "Whom to dismiss?", "--log", "dismiss.jsonl");
        Files.delete(room.log());

        box.run("room delete --yes " + room.id()).ok();

        assertThat(tracesOf("dismiss", room.id())).isEmpty();
    }

    @Test
    void theUsersOwnFilesAndOtherRoomsWithSimilarNamesStay() throws IOException {
        box.write("r.html", "<p>My page</p>");
        box.write("r.jsonl.notes", "Mine");
        ask(box.dir, "Which queue?", "--log", "r-unfinished.jsonl");
        ask(box.dir, "Whom to dismiss?", "--log", "r.jsonl");
        Files.createSymbolicLink(box.dir.resolve("link.jsonl"), box.log());

        box.run("room delete link.jsonl --yes").ok();

        assertThat(tracesOf("dismiss", "link.jsonl")).isEmpty();
        assertThat(box.dir.toFile().list())
                .contains("r.html", "r.jsonl.notes", "r-unfinished.jsonl", "r-unfinished.html");
    }

    @Test
    void withoutYesAndATerminalItListsTheFilesAndDeletesNothing() {
        Asked room = ask(box.dir, "Which queue?");

        box.run("room delete last").refused("Which queue?", room.log().toString(), "Pass --yes");

        assertThat(room.log()).exists();
    }

    @Test
    void aRoomThatIsRunningServedOrClaimedIsRefused() {
        box.newRoom();
        try (ProcessLease running = box.workspace().guard().holdForThisProcess(box.room())) {
            box.run("room delete r.jsonl --yes").refused("is running", "roomyx room stop " + box.id());
        }
        try (RoomServer server = box.serve()) {
            box.run("room delete --yes " + server.id()).refused("is being served");
        }
        box.run("room claim r.jsonl").ok();
        box.run("room delete r.jsonl --yes").refused("holds the claim");

        assertThat(box.run("room state r.jsonl").ok()).contains("Pick a queue");
    }

    @Test
    void aHistoryThatCameWithARepositoryCannotHaveOtherFilesDeleted() throws IOException {
        Path notes = box.write("../notes.txt", "Mine");
        Path pack = box.write("pack.idx", "Mine");
        String line =
                "{\"type\":\"room\",\"id\":\"%s\",\"logPath\":%s,\"startedAt\":\"\",\"closedAt\":\"\",\"goal\":\"\",\"participants\":0,\"messages\":0}\n";
        box.write(
                ".roomyx/rooms/history.jsonl",
                line.formatted("r-aaaaaa", Json.compact(notes.toString()))
                        + line.formatted(
                                "r-bbbbbb", Json.compact(box.dir.resolve("pack").toString())));

        box.run("room delete r-aaaaaa --yes").refused("notes.txt");
        box.run("room delete r-bbbbbb --yes").ok();
        box.run("room delete missing.jsonl --yes").refused("no room log");

        assertThat(List.of(notes, pack)).allSatisfy(file -> assertThat(file).hasContent("Mine"));
        assertThat(box.read(".roomyx/rooms/history.jsonl")).doesNotContain("r-bbbbbb");
    }

    @Test
    void aRoomWhoseProjectWasRenamedIsListedOnceAndGoesWithItsFormerId() throws IOException {
        Path project = otherProject();
        Asked room = ask(project, "Whom to dismiss?");
        Path renamed = Files.move(project, box.home.resolve("renamed"));

        Outcome history = runIn(renamed, "rooms history --all");
        assertThat(history.out()).containsOnlyOnce("Whom to dismiss?");
        assertThat(history.err()).isEmpty();
        assertThat(runIn(renamed, "room answer --json " + room.id()).ok()).contains("Whom to dismiss?");

        runIn(renamed, "room delete last --yes").ok();
        assertThat(tracesOf("dismiss", room.id())).isEmpty();
    }
}

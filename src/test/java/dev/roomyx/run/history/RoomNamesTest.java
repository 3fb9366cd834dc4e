package dev.roomyx.run.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.cli.CommandCatalog;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.registry.RoomIds;
import dev.roomyx.room.RoomServer;
import dev.roomyx.workspace.RoomService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoomNamesTest extends HistoryFixture {

    @Test
    void aRoomIsFoundByItsIdOrItsStemFromAnyFolderAndWorksWithItsOwnRegistry() throws IOException {
        init();
        Asked room = ask(box.dir, "Which queue?");
        Path other = otherProject();
        String stem = room.log().getFileName().toString().replace(".jsonl", "");

        assertThat(runIn(other, "room state " + room.id()).ok()).contains("Which queue?");
        assertThat(runIn(other, "room answer --json " + stem).ok()).contains("Which queue?");
        runIn(other, "ask --continue --log " + room.id(), "Why?").ok();
        assertThat(other.resolve(".roomyx")).isEmptyDirectory();

        Asked sequel = ask(other, "Which store?", "--from", room.id());
        assertThat(other.resolve(".roomyx/rooms/history.jsonl")).content().contains(sequel.id());
    }

    @Test
    void lastIsTheLatestRoomOfThisProjectEvenFromBeforeInit() throws IOException {
        ask(Files.createDirectory(box.dir.resolve("src")), "Which queue?");
        init();
        ask(otherProject(), "Which store?");
        copyRoomOfEarlierRelease("old");

        assertThat(box.run("room state last").ok()).contains("Which queue?");
        box.run("review --continue --log last").refused("no review in");
    }

    @Test
    void aNameThatFindsNoRoomCreatesNoFile() throws IOException {
        box.run("run last --goal Choose --agent openai:fake").refused("no room in");
        box.run("ask --log r-zzzzzz --agent openai:fake Which?").refused("No room has the id r-zzzzzz");
        Asked gone = ask(box.dir, "Which queue?");
        Files.delete(gone.log());
        box.run("run " + gone.id() + " --goal Choose --agent openai:fake").refused("moved or deleted");

        assertThat(box.dir).isEmptyDirectory();
        assertThat(gone.log()).doesNotExist();
    }

    @Test
    void aFileWinsOverARoomAndAnotherProjectsPlainStemIsAPath() throws IOException {
        Path other = otherProject();
        ask(other, "Which store?", "--log", ".roomyx/rooms/logs/notes.jsonl");
        ask(box.dir, "Which queue?");
        box.run("room new last --goal", "By hand").ok();

        assertThat(box.run("room state last").ok()).contains("By hand");
        assertThat(runIn(other, "room state notes").ok()).contains("Which store?");
        box.run("room state notes").refused("no room log at " + box.dir.resolve("notes"));
    }

    @Test
    void aRoomThatIsOnlyServedIsFoundByThatIdThenAndLater() {
        box.newRoom();
        String id;
        try (RoomServer server = box.serve()) {
            id = server.id();
            assertThat(box.run("room state " + id).ok()).contains("Pick a queue");
        }
        assertThat(box.run("room state " + id).ok()).contains("Pick a queue");
    }

    @Test
    void anAgentOpensOnlyTheRoomsOfItsProject() throws IOException {
        Asked own = ask(box.dir, "Which queue?");
        Asked foreign = ask(Files.createDirectory(box.home.resolve("plain")), "Which store?");
        copyRoomOfEarlierRelease("old");
        RoomService rooms = new RoomService(box.workspace());
        RoomFinder finder = new RoomFinder(box.workspace(), box.dir, box.home);

        assertThat(List.of(own.id(), "last"))
                .allSatisfy(name -> assertThat(
                                finder.openForAgent(name, rooms).log().path())
                        .isEqualTo(own.log()));
        String unplaced = RoomIds.derivedFrom(own.log().resolveSibling("old.jsonl"));
        for (String name :
                List.of(foreign.id(), unplaced, "old", "../logs/old", own.log().toString())) {
            assertThatThrownBy(() -> finder.openForAgent(name, rooms)).hasMessageContaining("No room has the id");
        }
    }

    @Test
    void completionOffersRoomsWhereOneIsDue() {
        String offered = "last\n" + ask(box.dir, "Which queue?").id() + "\n";

        assertThat(box.run("complete-value -- room answer --json").ok()).isEqualTo(offered);
        assertThat(box.run("complete-value -- ask --from").ok()).isEqualTo(offered);
        for (String words : List.of("room answer last", "room new", "ask", "room state --registry", "")) {
            assertThat(box.run("complete-value -- " + words).ok()).isEmpty();
        }
    }

    @Test
    void everyParameterForALogTakesAnId() {
        assertThat(CommandCatalog.visible().stream().flatMap(command -> command.parameters().stream()))
                .filteredOn(parameter -> List.of("<log>", "--log").contains(parameter.name()))
                .hasSizeGreaterThan(20)
                .allMatch(ParameterSpec::takesARoom);
    }
}

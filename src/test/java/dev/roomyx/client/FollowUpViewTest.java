package dev.roomyx.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.client.model.LocalRooms;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.debate.RunFixture;
import dev.roomyx.log.Message;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The terminal UI on rooms that roomyx runs. Each follow-up after the end is a real process. */
class FollowUpViewTest extends RunFixture {
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private Viewer viewer;

    @AfterEach
    void awaitTheProcesses() {
        released.complete(null);
        if (viewer != null) {
            viewer.close();
        }
        await().atMost(PATIENCE)
                .until(() -> box.workspace().convened().all().stream().noneMatch(ConvenedRoom::isRunning));
    }

    private LocalRooms localRooms() {
        return new LocalRooms(box.commandEnvironment(), box.machineIn(box.dir));
    }

    private Room room() {
        return new RoomService(box.workspace()).open(box.log());
    }

    private Viewer open() {
        viewer = new Viewer(RoomConnection.toRoom(room(), localRooms()), box).resize(new Size(100, 60));
        return viewer;
    }

    private void awaitScreen(String... texts) {
        // A notice hides the top line for a few seconds.
        box.clock.advance(Duration.ofSeconds(6));
        await().atMost(PATIENCE)
                .pollInSameThread()
                .untilAsserted(() -> viewer.sync().screen().shows(texts));
    }

    private void holdTurnsOf(String phase) {
        script(turn -> {
            if (turn.phase().equals(phase)) {
                released.join();
            }
            return turn.scoring(90);
        });
    }

    private List<String> seatsThatReplied() {
        return asked().stream()
                .filter(turn -> turn.phase().equals("reply"))
                .map(Debater::seat)
                .toList();
    }

    @Test
    void followUpsAfterTheEndShowTheirProgressAndAreAnsweredInTurn() {
        box.run(RUN).ok();
        holdTurnsOf("reply");
        open().screen().hasTopLine("[ended]").shows("The run stopped (met)", "o: accept or steer");

        viewer.press("osWhy not SQS?", "Enter");
        awaitScreen("[connected]", "round 1, reply", "thinking", "Why not SQS?");
        viewer.press("os", "Tab", "And you?", "Enter");
        released.complete(null);

        awaitScreen("[ended]", "reply-of-ann", "reply-of-bo", "reply-of-cy", "And you?");
        viewer.screen().hides("pending", "thinking");
        assertThat(seatsThatReplied()).containsExactlyInAnyOrder("ann", "bo", "cy", "ann");
    }

    @Test
    void anAnswerToAnOpenQuestionGoesToItsSeatEvenIfTheViewerQuits() {
        script(turn -> turn.is("bo", "pitch")
                ? Debater.say(List.of(Debater.message("pitch", "Redis"), Debater.message("question", "Budget?")))
                : turn.scoring(90));
        box.run(RUN).ok();
        holdTurnsOf("reply");
        open().screen().shows("waiting for you (o, s) Bo asks: Budget?");

        viewer.press("osTen a month").screen().hasTopLine("answer Bo's #");
        viewer.press("Enter", "q").close();
        released.complete(null);

        open();
        awaitScreen("[ended]", "reply-of-bo");
        viewer.screen().hides("waiting for you");
        assertThat(seatsThatReplied()).containsExactly("bo");
    }

    @Test
    void aServedRoomWhoseRunHasEndedTakesAFollowUpAndOutlivesItsServer() {
        box.run(RUN).ok();
        try (RoomServer server = box.serve()) {
            viewer = new Viewer(RoomConnection.toServer(server.url(), null, box.workspace(), localRooms()), box);
            viewer.press("os", "Tab", "And you?", "Enter");
            awaitScreen("[ended]", "reply-of-ann");
        }
        viewer.sync().screen().hides("disconnected");
    }

    @Test
    void theAnswerOpensOnceWhenTheServerEndsWithItsRun() {
        holdTurnsOf("score");
        CompletableFuture<Outcome> run = CompletableFuture.supplyAsync(() -> box.run(RUN));
        await().atMost(PATIENCE)
                .until(() -> !box.workspace().registry().entries().isEmpty());
        URI url = box.workspace().registry().entries().get(0).url();
        viewer = new Viewer(RoomConnection.toServer(url, null, box.workspace(), localRooms()), box);

        released.complete(null);
        run.join().ok();

        awaitScreen("[ended]", "The run stopped (met)", "a or Esc: close");
        viewer.press("Esc").sync().screen().hides("a or Esc: close", "disconnected");
    }

    @Test
    void aWrongKeyIsShownInWordsAndTheNextFollowUpIsAnswered() {
        box.run(RUN).ok();
        script(turn -> new FakeModel.Fail(401));

        open().press("osWhy?", "Enter");
        awaitScreen("[ended]", "The run cannot go on", "OPENAI_API_KEY");

        script(turn -> turn.scoring(90));
        viewer.press("Esc", "osAnd now?", "Enter");
        awaitScreen("[ended]", "reply-of-cy");
        viewer.screen().hides("The run cannot go on");
    }

    @Test
    void aRoomThatWasCutShortSaysHowToGoOnAndKeepsTheWords() {
        script(turn -> new FakeModel.Fail(401));
        box.run(RUN).refused("cannot go on");

        open().screen().shows("The run was cut short.", "--continue --log " + room().id());
        viewer.press("osWhy?", "Enter").screen().hasTopLine("Why?").shows("Not sent: The room was cut short");
        assertThat(room().pending()).isEmpty();
    }

    @Test
    void otherCommandsAfterTheEndAreRecordedAtOnce() {
        box.run(RUN).ok();

        open().press("ocNo weekends", "Enter")
                .sync()
                .screen()
                .shows("No weekends")
                .hides("pending");
        viewer.press("op").screen().shows("nothing to pause");
    }

    @Test
    void keysThatArePressedWhileACommandIsSentAreNotLost() {
        box.run(RUN).ok();

        open().typeAhead("ocNo weekends", "ocOne machine", "ocNo vendors");

        assertThat(messages()).extracting(Message::body).endsWith("No weekends", "One machine", "No vendors");
    }
}

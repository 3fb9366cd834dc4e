package dev.roomyx.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.roomyx.client.model.LocalRooms;
import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Person;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.DisplayWidth;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveRoomViewTest {
    private Sandbox box;
    private RoomServer server;
    private RoomConnection connection;
    private Viewer viewer;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        box.say("ann", "Use Redis", "--kind pitch");
        box.fill(500);
        server = box.serve();
        connection =
                RoomConnection.toServer(server.url(), null, box.workspace(), new LocalRooms(box.commandEnvironment()));
        viewer = new Viewer(connection, box);
    }

    @AfterEach
    void tearDown() {
        viewer.close();
        server.close();
    }

    private List<Order> queued() {
        return new OwnerQueue(box.room(), box.clock)
                .pending().stream().map(OwnerCommand::order).toList();
    }

    @Test
    void itFollowsUnlessScrolledUpAndThenCountsTheUnread() {
        box.clock.advance(Duration.ofMinutes(3));
        viewer.screen()
                .hasTopLine("[connected] Pick a queue")
                .shows("note 500.")
                .hasFooter("501 messages", "3m ago");
        box.say("cy", "fresh");
        viewer.sync().screen().shows("fresh");
        viewer.press("PgUp");
        box.say("cy", "unseen one");
        box.say("cy", "unseen two");
        viewer.sync().screen().hides("unseen").hasFooter("2 new", "G: newest");
        viewer.press("G").screen().shows("— new messages —", "unseen two").hides("2 new", "G: newest");
        box.fill(3_000);
        viewer.sync().screen().shows("note 3000.");
    }

    @Test
    void aTargetedVetoShowsAsPendingUntilItIsAcknowledged() {
        viewer.press(":v", "Tab", " quite wrong 😀 ").screen().hasTopLine("veto #1 Use Redis");
        viewer.press("Enter");
        assertThat(queued()).containsExactly(new Order(CommandKind.VETO, "quite wrong 😀", 1L, null, List.of()));
        box.clock.advance(Duration.ofSeconds(42));
        viewer.sync().screen().shows("pending 42s veto #1  quite wrong");
        box.run(
                        "room ack r.jsonl --record",
                        box.run("room commands r.jsonl").jsonList().get(0).string("id"))
                .ok();
        viewer.sync().screen().hides("pending").shows("vetoed");
    }

    @Test
    void theGoalFormIsPrefilledAndSendsOnlyWhatChanged() {
        viewer.press("og").screen().shows("Pick a queue", "Pass at", "80");
        viewer.press("Tab", "Tab", "Tab", "x", "Enter").screen().hasFooter("Pass at must be a number");
        viewer.press("Ctrl-U", "850", "Enter").screen().hasFooter("off the scale of 0 to 100");
        viewer.press("Ctrl-U", "90", "Enter", "oadi:Di", "Enter");
        assertThat(queued())
                .containsExactly(
                        new Order(
                                CommandKind.GOAL_EDIT,
                                "pass at 90",
                                null,
                                new GoalEdit(null, null, 90.0, null, null, null),
                                List.of()),
                        new Order(CommandKind.ADD_PARTICIPANT, "di:Di", null, null, List.of(new Person("di", "Di"))));
    }

    @Test
    void aPromptKeepsItsTextWhileTheRoomRestartsOnAnotherPort() {
        server.close();
        viewer.sync()
                .screen()
                .hasTopLine("[disconnected]")
                .shows("— disconnected")
                .hasFooter("DISCONNECTED");
        viewer.press("ockeep it cheap", "Enter")
                .screen()
                .hasTopLine("keep it cheap")
                .hasFooter("Not sent");
        box.say("cy", "while away");
        server = box.serve();
        assertThat(connection.reconnect()).isTrue();
        viewer.sync().press("Enter").screen().shows("while away", "— connected —");
        assertThat(queued()).containsExactly(Order.of(CommandKind.CONSTRAINT, "keep it cheap"));
    }

    @Test
    void theOwnerSpeaksAcceptsAndPauses() {
        viewer.press("osWhy not SQS?", "Enter");
        viewer.press("os", "Tab", "And you?").screen().hasTopLine("say to Ann", "And you?");
        viewer.press("Enter", "oy").screen().hasTopLine("accept #1 Use Redis");
        viewer.press("Enter", "op");

        assertThat(queued())
                .extracting(Order::kind, Order::to, Order::targetSeq)
                .containsExactly(
                        tuple(CommandKind.SAY, null, null),
                        tuple(CommandKind.SAY, "ann", null),
                        tuple(CommandKind.ACCEPT, null, 1L),
                        tuple(CommandKind.PAUSE, null, null));
    }

    @Test
    void scoresAreLabelledAndTablesAligned() {
        box.say("bo", "| Store | Cost |\n|---|---|\n| Redis Cluster | 9 |\n| 数据 | 120 |", "--in-reply-to 1 --score 78");

        List<String> rows = viewer.sync().scene().draw(new Size(100, 30)).stream()
                .map(Line::text)
                .filter(row -> row.matches(".*(Store|Redis Cluster|数据).*"))
                .toList();

        viewer.screen().shows("score 78");
        assertThat(rows).hasSize(3);
        assertThat(rows.stream()
                        .map(row -> DisplayWidth.width(row.replaceFirst("(Cost|9|120).*", "")))
                        .distinct())
                .as("where the second column starts in %s", rows)
                .hasSize(1);
    }

    @Test
    void theAnswerPageShowsTheLeadingCandidate() {
        box.say("bo", "It is fast.", "--in-reply-to 1 --score 78");
        box.say("cy", "It loses jobs.", "--in-reply-to 1 --score 70");

        viewer.sync().press("a").screen().shows("Use Redis", "Leading, but not agreed.", "It loses jobs.");
    }
}

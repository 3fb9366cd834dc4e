package dev.roomyx.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomServiceTest {
    private static final GoalEdit GOAL = new GoalEdit("Pick one", null, null, null, null, null);

    private Sandbox box;
    private RoomService rooms;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        rooms = new RoomService(box.workspace());
    }

    @Test
    void itHoldsMoreRoomsThanItKeepsOpenAndKeepsThemApart() {
        for (int number = 0; number < 50; number++) {
            Room room = rooms.create(box.dir.resolve(number + ".jsonl"), GOAL, Roster.parse("ann,bo"));
            room.post(new Order(CommandKind.CONSTRAINT, "rule " + number, null, null, List.of()));
        }
        for (int number = 0; number < 50; number++) {
            assertThat(rooms.open(box.dir.resolve(number + ".jsonl")).pending())
                    .extracting(command -> command.order().body())
                    .containsExactly("rule " + number);
        }
    }

    @Test
    void aFollowerHearsOfWhatOtherWritersDoUntilTheServiceCloses() {
        Room room = rooms.open(box.newRoom());
        box.say("ann", "before");
        List<RoomEvent> events = new CopyOnWriteArrayList<>();
        CompletableFuture<Void> following = CompletableFuture.runAsync(
                () -> room.follow(1, () -> false, events::add), task -> new Thread(task).start());

        box.say("bo", "after");
        await().until(() -> events.size() == 1);
        box.run("room steer r.jsonl constraint cheap").ok();
        await().until(() -> events.size() == 2);
        rooms.close();

        assertThat(following).succeedsWithin(Duration.ofSeconds(30));
        assertThat(((RoomEvent.MessagesAppended) events.get(0)).messages())
                .extracting(Message::body)
                .containsExactly("after");
        assertThat(((RoomEvent.CommandsChanged) events.get(1)).pending())
                .extracting(command -> command.order().body())
                .containsExactly("cheap");
    }
}

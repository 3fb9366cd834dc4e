package dev.roomyx.room;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.room.Dispatcher.Decision;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DispatcherTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    /** {@code docs/embedding.md} quotes the lines between the marks, and a test keeps it in step. */
    @Test
    void theExampleInTheDocsWorks() {
        Path log = box.log();
        Path registry = ProjectLayout.in(box.dir).registry();
        // example
        Dispatcher dispatcher = command -> command.order().kind() == CommandKind.ADD_PARTICIPANT
                ? new Decision.Refuse("The room is full.")
                : new Decision.Accept(command.order());
        try (RoomServer server = RoomServer.start(log, registry, 0);
                Attachment room = server.attach(dispatcher)) {
            room.append(List.of(Draft.of("ann", "Use Postgres.").kind(Kind.PITCH)));
            steerFromElsewhere(server.url());
        }
        // end of example
        assertThatLog(log).hasBodies("Use Postgres.", "no");
        box.say("bo", "the lease has ended");
    }

    private void steerFromElsewhere(URI url) {
        assertThat(RawHttp.tool(url, "room.get_state", "{}").isTrue("dispatcherAttached"))
                .isTrue();
        assertThat(box.run("room steer r.jsonl veto no --target 1").json().toString())
                .contains("\"status\":\"accepted\",\"accepted\":true");
        box.run("room steer r.jsonl add_participant more").refused("The room is full.");
        assertThat(box.run("room commands r.jsonl").jsonList()).isEmpty();
        for (String command : List.of(
                "room append r.jsonl --from bo --body x --take-over",
                "room claim r.jsonl",
                "room release r.jsonl --force",
                "room repair r.jsonl")) {
            box.run(command).refused("A running dispatcher holds the lease");
        }
    }

    @Test
    void aCommandThatMeetsAFailingDiskStaysQueued() {
        box.run("room steer r.jsonl constraint early").ok();
        try (RoomServer server = box.serve()) {
            assertThatThrownBy(() -> server.attach(command -> {
                        throw RoomyxException.cannot("read", box.log(), new IOException("I/O error"));
                    }))
                    .hasMessageContaining("I/O error");
        }
        assertThat(box.run("room commands r.jsonl").jsonList()).hasSize(1);
    }

    @Test
    void aCommandThatAClientAcknowledgesMeanwhileIsStillRecorded() {
        box.run("room steer r.jsonl constraint early").ok();
        try (RoomServer server = box.serve()) {
            server.attach(command -> {
                new OwnerQueue(box.room(), box.clock).ack(command.id());
                return new Decision.Accept(command.order());
            });
        }
        assertThatLog(box.log()).hasBodies("early");
    }

    @Test
    void commandsInTheFileAreTakenBeforeAndAfterAttaching() {
        box.run("room steer r.jsonl constraint early").ok();
        box.run("room steer r.jsonl veto unwelcome").ok();
        try (RoomServer server = box.serve()) {
            server.attach(command -> {
                if (command.order().kind() == CommandKind.VETO) {
                    throw new IllegalStateException("No vetoes here.");
                }
                return new Decision.Accept(command.order());
            });
            assertThatThrownBy(() -> server.attach(command -> null)).hasMessageContaining("holds the lease");
            box.run("room steer r.jsonl constraint late --registry other.json").ok();
            await().untilAsserted(() -> assertThatLog(box.log())
                    .messages()
                    .extracting(Message::body)
                    .satisfiesExactly(
                            first -> assertThat(first).isEqualTo("early"),
                            second -> assertThat(second).contains("unwelcome", "No vetoes here."),
                            third -> assertThat(third).isEqualTo("late")));
        }
    }
}

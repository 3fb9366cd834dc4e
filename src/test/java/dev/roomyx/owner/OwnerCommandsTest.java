package dev.roomyx.owner;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Goal;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Threshold;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnerCommandsTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        box.say("ann", "pitch", "--kind pitch");
    }

    private String steer(String words) {
        return box.run("room steer r.jsonl " + words).json().string("id");
    }

    @Test
    void aCommandWaitsInTheQueueUntilItIsAcknowledged() {
        JsonObject posted = box.run("room steer r.jsonl constraint", "- cheap").json();
        String id = posted.string("id");
        assertThat(id).matches("cmd-[0-9a-f]{8}");
        assertThat(posted.toString()).contains("\"status\":\"queued\",\"accepted\":false", "No dispatcher is attached");
        assertThat(box.run("room commands r.jsonl").jsonList())
                .singleElement()
                .hasToString("{\"id\":\"" + id
                        + "\",\"kind\":\"constraint\",\"body\":\"- cheap\",\"postedAt\":\"2026-01-02T03:04:05.678Z\"}");
        assertThat(box.run("room ack r.jsonl " + id).json()).hasToString("{\"acked\":true,\"id\":\"" + id + "\"}");
        box.run("room ack r.jsonl " + id).refused("acknowledged already");
        box.run("room ack r.jsonl --record " + id).refused("acknowledged already");
        assertThat(box.run("room commands r.jsonl").ok()).isEqualTo("[]\n");
        assertThatLog(box.log()).hasBodies("pitch");
    }

    @Test
    void aRecordedVetoTakesItsCandidateOut() {
        box.run("room ack r.jsonl --record " + steer("VETO no --target 1")).ok();
        assertThat(box.run("room verdict r.jsonl").ok()).contains("vetoed");
        assertThatLog(box.log())
                .messages()
                .last()
                .extracting(Message::from, Message::kind, Message::inReplyTo)
                .containsExactly("owner", "status", 1L);
    }

    @Test
    void editsThatWereQueuedTogetherAllTakeEffect() {
        for (String id : List.of(
                steer("goal_edit a --pass 90"),
                steer("goal_edit b --criteria cheap"),
                steer("add_participant c --add di:Di"),
                steer("add_participant d --add di:Di"))) {
            box.run("room ack r.jsonl --record " + id).ok();
        }
        RoomState state = box.room().state();
        assertThat(state.goal())
                .extracting(
                        Goal::version, Goal::criteria, goal -> goal.threshold().passAtOrAbove())
                .containsExactly(3L, "cheap", 90.0);
        assertThat(state.roster().ids()).containsExactly("ann", "bo", "cy", "di");
    }

    @Test
    void aCrashBetweenRecordingAndAcknowledgingNeitherLosesNorRepeats() {
        String id = steer("goal_edit up --pass 90");
        try (LogWriter writer = box.room().lock()) {
            new OwnerQueue(box.room(), box.clock).pending().get(0).recordIn(writer);
        }
        for (int retry = 0; retry < 2; retry++) {
            assertThat(box.run("room ack r.jsonl --record " + id).json().integer("seq", 1))
                    .isEqualTo(2);
        }
        assertThat(box.run("room commands r.jsonl").jsonList()).isEmpty();
        assertThatLog(box.log()).hasBodies("pitch", "up");
    }

    @Test
    void aCommandThatCannotBeRecordedStaysPending() {
        String id = steer("veto no");
        box.run("room claim r.jsonl").ok();
        box.run("room ack r.jsonl --record " + id).refused("holds the claim");
        assertThat(box.run("room commands r.jsonl").jsonList()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        veto no --target 2               | not a pitch
        vito no                          | Did you mean veto
        veto no --pass 5                 | kind goal_edit
        goal_edit up --pass 101 --max 100 | off the scale
        goal_edit up --quorum 4          | quorum of 4
        add_participant x --add ann      | participant already
        add_participant x --add owner    | reserved
        """)
    void aCommandThatCouldNotTakeEffectIsRefusedAtOnce(String words, String reason) {
        box.run("room steer r.jsonl " + words).refused(reason);
        assertThat(box.run("room commands r.jsonl").jsonList()).isEmpty();
    }

    @Test
    void racingPostsFillTheQueueToItsLimitAndNoFurther() {
        assertThat(IntStream.range(0, 40)
                        .parallel()
                        .mapToObj(n -> box.run("room steer r.jsonl constraint c" + n))
                        .filter(post -> post.code() != 0)
                        .toList())
                .hasSize(8)
                .allSatisfy(post -> post.refused("limit of 32"));
        assertThat(box.run("room commands r.jsonl").jsonList()).hasSize(32);
    }

    @Test
    void editingAppendsTheChangesAndRaisesTheVersion() {
        assertThat(box.run("room edit r.jsonl --pass 50 --quorum 4 --add di:Di").ok())
                .isEqualTo("Appended seq 2 from owner.\nAppended seq 3 from owner.\n");
        assertThat(box.room().state().goal())
                .isEqualTo(new Goal(2, "Pick a queue", "", new Threshold(50, 50, null), 4L, 2L, "owner"));
        box.run("room edit r.jsonl").refused("Nothing to edit");
    }
}

package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Message;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class OutsideSeatTest extends RunFixture {
    private static final String PITCH = "{\"messages\": [{\"kind\": \"pitch\", \"body\": \"idea-of-cy é\"}]}";

    private CompletableFuture<Outcome> start(String flags) {
        CompletableFuture<Outcome> run = CompletableFuture.supplyAsync(
                () -> box.run(RUN + "--seat cy=outside " + flags), task -> DaemonThreads.start("run", task));
        await().atMost(Duration.ofSeconds(60)).until(() -> run.isDone() || Files.exists(box.log()));
        return run;
    }

    private JsonObject next() {
        return box.run("seat next r.jsonl cy --timeout 60").json();
    }

    private Outcome reply(JsonObject turn, String text) {
        return box.pipe(text, "seat reply r.jsonl cy --turn", turn.string("turn"));
    }

    private static String playAlong(JsonObject turn) {
        Debater seat = Debater.of(new FakeModel.Request(null, turn.string("prompt"), null, null));
        return ((FakeModel.Say) seat.scoring(90)).text();
    }

    /** Answers every turn until the run ends, and returns the turns. */
    private List<JsonObject> playToTheEnd() {
        List<JsonObject> turns = new ArrayList<>();
        for (JsonObject turn = next(); !turn.isTrue("ended"); turn = next()) {
            turns.add(turn);
            reply(turn, playAlong(turn)).ok();
        }
        return turns;
    }

    @Test
    void someoneOutsideGetsTheSameSealedAndBlindTurns() throws IOException {
        box.write("notes.md", "We bill monthly.");
        CompletableFuture<Outcome> run = start("--context notes.md");

        List<JsonObject> turns = playToTheEnd();

        assertStopped(run.join(), StopReason.MET);
        assertThat(turns)
                .extracting(turn -> turn.string("phase"))
                .startsWith("pitch", "challenge", "answer", "score", "vote");
        assertThat(turns.get(0).string("prompt"))
                .contains("You are Cy", "We bill monthly.")
                .doesNotContain("idea-of");
        assertThat(turns.get(3).string("prompt")).doesNotContain("from=\"ann\"", "from=\"bo\"");
        assertThat(turns.get(3).items("candidates", Number.class))
                .extracting(Number::intValue)
                .containsExactlyInAnyOrder(1, 2);
        assertThat(turns.get(3).object("schema").toString()).contains("\"maximum\":100");
        assertThat(asked()).noneMatch(turn -> turn.seat().equals("cy"));
        assertThat(run.join().out()).contains("roomyx seat next " + box.id() + " cy");
        assertThat(box.run("room answer r.jsonl --json").json().object("usage").integer("calls", 0))
                .isEqualTo(model.requests.size());
    }

    @Test
    void aFaultyReplyIsRefusedWholeAndTheTurnStaysOpen() {
        CompletableFuture<Outcome> run = start("");
        JsonObject pitch = next();

        reply(pitch, "Soup, I think.").refused("no valid JSON");
        reply(pitch, "").refused("empty");
        reply(pitch, "{\"messages\": [{\"kind\": \"pitch\", \"body\": \"a\"}, {\"kind\": \"pitch\", \"body\": \"b\"}]}")
                .refused("only one pitch");
        assertThat(next().string("turn")).isEqualTo(pitch.string("turn"));
        reply(pitch, "\uFEFF" + PITCH + "\r\n").ok();

        JsonObject challenge = next();
        List<JsonObject> oneGoodOneBad = List.of(
                Debater.message("challenge", "kept?").put("in_reply_to", 1),
                Debater.message("challenge", "lost?").put("in_reply_to", 77));
        reply(challenge, new JsonObject().put("messages", oneGoodOneBad).toString())
                .refused("must be one of [1, 2]");
        playToTheEnd();

        assertStopped(run.join(), StopReason.MET);
        assertThat(messages())
                .extracting(Message::body)
                .contains("idea-of-cy é")
                .doesNotContain("a", "kept?");
    }

    @Test
    void aRepeatedReplyIsHarmlessAndAStaleOneIsRefused() {
        CompletableFuture<Outcome> run = start("");
        JsonObject pitch = next();
        assertThat(reply(pitch, PITCH).json().isTrue("repeated")).isFalse();
        String challenge = next().string("turn");

        assertThat(reply(pitch, PITCH + "\n").json().isTrue("repeated")).isTrue();
        reply(pitch, PITCH.replace("idea", "second")).refused("stale", challenge);
        box.pipe(PITCH, "seat reply r.jsonl cy --turn ../../r.jsonl").refused("stale or unknown");
        box.run("seat next r.jsonl ann").refused("played by openai:fake");
        box.run("seat next r.jsonl dee").refused("dee");
        playToTheEnd();
        run.join();

        reply(pitch, PITCH).ok();
        assertThat(messages())
                .filteredOn(message -> message.from().equals("cy") && "pitch".equals(message.kind()))
                .hasSize(1);
    }

    @Test
    void aSeatThatDoesNotAnswerIsAbsentAndIsWaitedForOnlyOnce() {
        start("--quorum 2 --turn-timeout 3").join();

        assertThat(messages())
                .extracting(Message::body)
                .filteredOn(body -> body.contains("gave no answer within 3 s"))
                .hasSize(1);
        assertThat(turns()).contains("1 pitch cy absent", "1 score cy absent", "1 score ann spoke");
        assertThat(next().isTrue("ended")).isTrue();
    }

    @Test
    void anAbsentSeatThatAsksForATurnIsBack() {
        CompletableFuture<Void> back = new CompletableFuture<>();
        script(turn -> {
            if (turn.phase().equals("challenge")) {
                back.join();
            }
            return turn.scoring(90);
        });
        CompletableFuture<Outcome> run = start("--quorum 2 --turn-timeout 4");
        JsonObject missed = next();
        await().atMost(Duration.ofSeconds(60)).until(() -> turns().contains("1 challenge cy absent"));

        reply(missed, PITCH).refused("stale");
        back.complete(null);
        playToTheEnd();
        run.join();

        assertThat(turns()).contains("1 pitch cy absent", "1 score cy spoke");
    }

    @Test
    void withNoTurnDueItPrintsTheRoomsState() {
        box.newRoom();

        JsonObject state = box.run("seat next r.jsonl cy --timeout 0").json();

        assertThat(state.has("turn")).isFalse();
        assertThat(state.toString()).contains("\"ended\":false", "Pick a queue");
    }

    @Test
    void aSeatThatComesBeforeItsRoomWaitsForIt() {
        CompletableFuture<JsonObject> early =
                CompletableFuture.supplyAsync(this::next, task -> DaemonThreads.start("early", task));
        await().during(Duration.ofMillis(500)).until(() -> !early.isDone());

        CompletableFuture<Outcome> run = start("");

        assertThat(early.join().string("phase")).isEqualTo("pitch");
        playToTheEnd();
        assertStopped(run.join(), StopReason.MET);
    }
}

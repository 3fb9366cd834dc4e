package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(90)
class OwnerTakesPartTest extends RunFixture {
    private CompletableFuture<Outcome> startRun(String line) {
        return CompletableFuture.supplyAsync(() -> box.run(line), task -> new Thread(task).start());
    }

    /** The state as a viewer in another process gets it. */
    private void awaitState(String... parts) {
        await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(box.run("room state r.jsonl").json().toString())
                                .contains(parts));
    }

    private JsonObject answer() {
        return box.run("room answer r.jsonl --json").json();
    }

    @Test
    void whatTheOwnerSaysToOneSeatIsAnsweredByThatSeatAndVoidsNoScore() {
        AtomicBoolean said = new AtomicBoolean();
        script(turn -> {
            if (turn.is("cy", "score") && !said.getAndSet(true)) {
                box.run("room steer r.jsonl say why --to Bo").ok();
            }
            return turn.scoring(90);
        });

        assertStopped(box.run(RUN), StopReason.MET);
        assertThat(turns()).filteredOn(turn -> turn.contains("reply")).containsExactly("1 reply bo spoke");
        assertThat(turns()).filteredOn(turn -> turn.contains("score")).hasSize(3);
    }

    @Test
    void anAcceptEndsTheRunWithoutWaitingForTheSeats() {
        script(turn -> turn.phase().equals("score") ? new FakeModel.Hang() : turn.scoring(90));
        CompletableFuture<Outcome> run = startRun(RUN);
        awaitState("\"phase\":\"score\"");
        box.run("room steer r.jsonl accept --target 9").refused("not a pitch");
        box.run("room steer r.jsonl accept").refused("needs a target");
        box.run("room steer r.jsonl accept cheap --target 2").ok();

        assertThat(run.join().ok())
                .contains(
                        "# idea-of-bo",
                        "The owner said: cheap",
                        "The room has not scored it.",
                        "the-reason",
                        "The run stopped (accepted)");
        assertThat(answer().string("outcome")).isEqualTo("chosen");
    }

    @Test
    void aPausedRunCallsNobodyAndSpendsNoTime() throws InterruptedException {
        box.newRoom();
        box.run("room steer r.jsonl pause").ok();
        CompletableFuture<Outcome> run = startRun("run r.jsonl --agent openai:fake --max-minutes 0.03");
        awaitState("\"paused\":true");
        // Longer than the whole budget.
        Thread.sleep(2_000);

        assertThat(model.requests).isEmpty();
        box.run("room steer r.jsonl resume").ok();
        run.join();

        assertThat(turns()).as("the turns that the budget still had time for").isNotEmpty();
    }

    @Test
    void anyViewerSeesSealedPitchesRetriesAndQuestionsWhileSeatsThink() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        AtomicBoolean failed = new AtomicBoolean();
        script(turn -> {
            if (turn.is("cy", "pitch") && !failed.getAndSet(true)) {
                return new FakeModel.Fail(500, "overheated");
            }
            if (turn.is("cy", "pitch")) {
                release.join();
            }
            return turn.scoring(90);
        });
        CompletableFuture<Outcome> run = startRun(RUN);
        awaitState(
                "\"phase\":\"pitch\"",
                "\"sealed_pitch\":\"idea-of-ann\"",
                "\"state\":\"thinking\"",
                "overheated",
                "\"tokens\":220");

        assertThat(messages()).isEmpty();
        release.complete(null);
        assertThat(run.join().ok()).contains("sealed  ann has pitched \"idea-of-ann\"");
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("pitch"))
                .noneMatch(turn -> turn.prompt().contains("idea-of"));
        assertThat(SidecarFile.PROGRESS.of(box.log())).doesNotExist();
    }

    @Test
    void aSeatsQuestionStaysOpenUntilTheOwnerAnswersIt() {
        script(turn -> turn.is("bo", "challenge")
                ? Debater.say(List.of(Debater.message("question", "How many a day?")))
                : turn.scoring(90));
        Outcome run = box.run(RUN);

        assertStopped(run, StopReason.MET);
        assertThat(run.out())
                .contains("waiting for you  bo asks", "## Open questions\n\n- Bo: How many a day?", "--to bo");
        box.run("ask --continue --log r.jsonl", "Something else").ok();
        assertThat(answer().list("open_questions", JsonObject::toJson)).hasSize(1);
        box.run("ask --continue --log r.jsonl --to bo", "A thousand").ok();
        assertThat(answer().list("open_questions", JsonObject::toJson)).isEmpty();
    }

    @Test
    void aWithdrawnPitchIsNotScoredAndCannotBeAccepted() {
        script(turn -> turn.is("ann", "answer")
                ? Debater.say(
                        List.of(Debater.message("withdraw", "Bo is right.").put("in_reply_to", 1)))
                : turn.scoring(90));

        assertThat(box.run(RUN).ok()).contains("# idea-of-bo", "**idea-of-ann** (#1), withdrawn. Ann: Bo is right.");
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("score"))
                .noneMatch(turn -> turn.subjects().contains(1L));
        box.run("room steer r.jsonl accept --target 1").refused("#1 is withdrawn");
    }

    @Test
    void aContinuedRunThatIsCutShortKeepsTheFinishedReport() throws IOException {
        script(turn -> turn.scoring(70));
        assertThat(box.run(RUN + "--max-rounds 1").out()).contains("roomyx run " + box.id() + " --max-rounds 2");
        String finished = box.read("r.html");
        script(turn -> turn.phase().equals("pitch")
                ? Debater.pitch("better-" + turn.seat(), turn.ownPitch())
                : turn.scoring(70));

        makeCallsDear();
        assertThat(box.run("run r.jsonl --max-rounds 2 " + ONE_STEP).out())
                .contains("(budget)", "Continue with a fresh budget", "r-unfinished.html");
        assertThat(box.read("r.html")).isEqualTo(finished);
    }

    @Test
    void aPriceGivesTheCostAndBoundsTheRun() throws IOException {
        box.write("../.roomyx/host/config.json", """
                {"agents": [{"id": "paid", "provider": "builtin:openai", "config": {"model": "m", "price": {"input": 1000, "output": 5000}}}]}""");
        box.newRoom();

        makeCallsDear();
        assertStopped(box.run("run r.jsonl --agent paid --max-cost 500"), StopReason.BUDGET);
        assertThat(answer().object("usage").number("cost_usd")).isEqualTo(3000.15);
        Outcome mixed = box.run("run r.jsonl --seat cy=openai:free --max-cost 500000 --max-tokens 900000000");
        assertThat(mixed.err()).contains("the cost of cy is unknown");
        assertThat(mixed.ok()).contains("at least $");
        assertThat(answer().object("usage").get("cost_usd")).isNull();
    }

    @Test
    void aCostLimitThatCannotBeCountedStopsTheRun() {
        box.run(RUN + "--max-cost 5").refused("--max-cost cannot be kept");
        assertThat(asked()).extracting(Debater::phase).containsOnly("pitch");
    }

    @Test
    void oneSeatWhoseCostIsUnknownStopsARunThatHasNoOtherBound() throws IOException {
        box.write("../.roomyx/config.json", """
                {"agents": [{"id": "openai:paid", "config": {"price": {"input": 1, "output": 5}}}]}""");

        box.run("ask Which? --agent openai:paid --seat sceptic=openai:fake --max-cost 5")
                .refused("--max-cost cannot be kept, because the cost of sceptic is unknown");

        assertThat(asked()).extracting(Debater::phase).containsOnly("pitch");
        box.run("ask --continue --max-tokens 900000");
        assertThat(asked()).extracting(Debater::phase).contains("merge");
    }

    @Test
    void aSeatThatWaitsForTheOwnerIsNotInvitedToAskAgain() {
        script(turn -> turn.is("bo", "pitch")
                ? Debater.say(List.of(Debater.message("pitch", "Redis"), Debater.message("question", "Budget?")))
                : turn.scoring(90));

        box.run(RUN).ok();

        assertThat(asked())
                .filteredOn(turn ->
                        turn.phase().equals("challenge") && turn.prompt().contains("only the owner knows"))
                .extracting(Debater::seat)
                .containsExactlyInAnyOrder("ann", "cy");
    }

    @Test
    void progressLinesShowOnlyTheTitleOfAPitch() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        script(turn -> {
            if (turn.is("cy", "pitch")) {
                release.join();
            }
            return turn.is("ann", "pitch")
                    ? Debater.pitch("**Amazon SQS**\nA managed queue.", turn.ownPitch())
                    : turn.scoring(90);
        });
        CompletableFuture<Outcome> run = startRun(RUN);
        awaitState("A managed queue.");
        release.complete(null);

        assertThat(run.join().ok()).contains("sealed  ann has pitched \"Amazon SQS\"\n", "ann  \"Amazon SQS\"  (");
    }

    @Test
    void steeringAnEndedRunNamesTheCommandThatContinuesIt() {
        assertStopped(box.run(RUN), StopReason.MET);

        assertThat(box.run("room steer r.jsonl constraint cheap").err())
                .contains("`roomyx ask --continue --log " + box.id() + "`");
    }
}

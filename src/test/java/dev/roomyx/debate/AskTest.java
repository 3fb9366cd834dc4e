package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Message;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(90)
class AskTest extends RunFixture {
    private static final String ASK = "ask --log r.jsonl --roster ann:Ann,bo:Bo,cy:Cy --agent openai:fake ";

    /** Holds a debate in a room that `room new` has made, which has no drafts. */
    private Outcome debate(String flags) {
        box.newRoom();
        return box.run("ask --continue --log r.jsonl --agent openai:fake " + flags);
    }

    private static List<String> texts(JsonObject answer, String key) {
        return answer.list(key, point -> point.string("text"));
    }

    /** Everyone puts #2 first, and nobody gives it the pass mark. */
    private void scoreHarshly() {
        script(turn -> turn.phase().equals("score")
                ? turn.each("vote", score -> score.put("score", score.integer("in_reply_to", 1) == 2 ? 78 : 65))
                : turn.scoring(0));
    }

    @Test
    void aRoomThatMissesTheBarStillGivesItsLeaderAndSaysHowToGoOn() throws IOException {
        scoreHarshly();
        Outcome run = debate("--why");

        assertThat(run.ok())
                .startsWith("# idea-of-bo\n")
                .contains(
                        "Leading, but not agreed.",
                        "short of the pass mark of 80",
                        "Every scorer put it first.",
                        "- the-reason (#2)",
                        "## Risks",
                        "## Next steps",
                        "cost unknown")
                .doesNotContain("made-up", "round 1", "roomyx serving");
        assertThat(run.err())
                .contains(
                        "[round 1, pitch]",
                        "room steer " + box.id() + " accept --target 2",
                        "room edit " + box.id() + " --pass 78",
                        "More rounds alone change nothing");
        assertThat(box.run("room answer r.jsonl --why").ok()).isEqualTo(run.out());
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("brief"))
                .extracting(Debater::seat)
                .containsExactly("ann");
        assertThat(box.read("r.html"))
                .containsSubsequence(
                        "idea-of-bo",
                        "the-reason <a class=\"cite\" href=\"#m2\">",
                        "Scores against the bar",
                        "idea-of-bo",
                        "idea-of-ann");
        assertThat(box.run("room verdict r.jsonl --json").json().string("status"))
                .isEqualTo("open");
    }

    @Test
    void loweringThePassMarkKeepsTheScoresAndOnlyTheVoteIsHeld() {
        scoreHarshly();
        debate("").ok();
        model.requests.clear();
        box.run("room edit r.jsonl --pass 75").ok();

        assertThat(box.run("room answer r.jsonl --json").json().string("points_from"))
                .isEqualTo("excerpts");
        assertThat(box.run("ask --continue --log r.jsonl --json").json().string("outcome"))
                .isEqualTo("agreed");
        assertThat(asked()).extracting(Debater::phase).containsExactly("vote", "vote", "vote", "brief");
    }

    @Test
    void theOwnerAcceptsAfterTheRunAndTheRecordShowsWhatTheRoomThought() throws IOException {
        scoreHarshly();
        debate("").ok();

        assertThat(box.run("room steer r.jsonl accept --target 3").json().isTrue("accepted"))
                .isTrue();
        assertThat(box.run("room answer r.jsonl --why").ok())
                .startsWith("# idea-of-cy")
                .contains("Chosen by the owner.", "scored it 65", "#2 scored higher, at 78");
        assertThat(box.read("r.html")).contains("Chosen by the owner.");
        assertThat(box.run("room report r.jsonl --format adr").ok())
                .startsWith("---\nstatus: accepted\ndate: 2026-01-02\n")
                .containsSubsequence(
                        "## Context and Problem Statement",
                        "## Considered Options",
                        "Chosen option: \"idea-of-cy\", because the owner accepted it.",
                        "### What the Participants Said",
                        "## Pros and Cons of the Options",
                        "## More Information");
    }

    @Test
    void quickTakesTwoCallsASeatAndOneMore() {
        JsonObject answer = box.run(ASK + "--quick --json", "Which queue?").json();

        assertThat(asked())
                .extracting(Debater::phase)
                .containsExactly("pitch", "pitch", "pitch", "score", "score", "score", "merge");
        assertThat(answer.string("outcome")).isEqualTo("leading");
        assertThat(texts(answer, "corrections")).containsExactly("the-correction");
        assertThat(answer.object("usage"))
                .hasToString(
                        "{\"calls\":7,\"tokens\":770,\"input_tokens\":700,\"output_tokens\":70,\"cached_tokens\":210,\"cost_usd\":null}");
    }

    @Test
    void whenEvenTheMergedTextFailsThereIsNoAnswer() {
        script(turn -> turn.scoring(20));
        assertThat(box.run(ASK + "--quick", "Which queue?").ok()).contains("The checks found every draft misleading.");
        Outcome run = box.run("ask --continue --log r.jsonl");

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.out())
                .contains(
                        "# No answer", "The best score in the vote, 20, is below the fail mark of 60.", "a vote on 1");
        assertThat(asked()).hasSize(10);
    }

    @Test
    void aFailedTurnAndAFailingScoreWithReservationsAreSaidBelowTheAnswer() {
        script(turn -> {
            if (turn.is("cy", "vote")) {
                return new FakeModel.Say("no idea");
            }
            return turn.is("bo", "vote")
                    ? turn.each("vote", vote -> vote.put("vote", "reservations").put("score", 50))
                    : turn.scoring(90);
        });
        assertThat(box.run(ASK, "Which queue?").out())
                .contains("- The vote of Cy failed.", "- Dissent from Bo: a vote on 1");
    }

    @Test
    void aVetoOfTheAnswerCountsAtOnce() {
        box.run(ASK + "--quick", "Which queue?").ok();
        box.run("room steer r.jsonl veto No --target 13").ok();
        assertThat(box.run("room answer r.jsonl").ok()).doesNotContain("the-merged-text");
    }

    @Test
    void aBriefThatFailsTwiceLeavesExcerpts() {
        script(turn -> turn.phase().equals("brief") ? new FakeModel.Say("no idea") : turn.scoring(90));
        JsonObject answer = debate("--json").json();

        assertThat(answer.string("outcome")).isEqualTo("agreed");
        assertThat(texts(answer, "reasons")).containsOnly("a score on 1");
        assertThat(texts(answer, "risks")).containsOnly("a challenge on 1");
        assertThat(turns())
                .filteredOn(turn -> turn.contains("brief"))
                .containsExactly("1 brief bo absent", "1 brief cy absent");
    }

    @Test
    void optionsAreTheOnlyCandidatesAndSeatsDefendThemInTurn() {
        script(Debater::preferringTheFirst);
        JsonObject answer = box.run(ASK + "--json --option Redis --option Postgres", "Which store?")
                .json();

        assertThat(messages())
                .filteredOn(message -> message.is(Kind.PITCH))
                .extracting(Message::body)
                .containsExactly("Redis", "Postgres");
        assertThat(answer.string("outcome")).isEqualTo("agreed");
        assertThat(asked()).noneMatch(turn -> turn.phase().equals("pitch"));
        assertThat(asked())
                .filteredOn(turn -> turn.is("bo", "challenge"))
                .singleElement()
                .extracting(Debater::prompt)
                .asString()
                .contains("You argue for 2 ");
        assertThat(box.run("room verdict r.jsonl --json").ok())
                .doesNotContainPattern("\"open_challenges\": \\[\\s*\\d");
        box.run(ASK + "--option Kafka", "Which store?").refused("another question or other options");
    }

    @Test
    void withNoFlagsItFindsTheModelAndKeepsItsLogOutOfAFolderThatIsNoProject() throws IOException {
        Outcome run = box.run("ask --quick --json", "Which café ../queue?");

        Path log = Path.of(run.json().string("log"));
        assertThat(log).hasParent(box.home.resolve(".roomyx/rooms/logs"));
        assertThat(log.getFileName().toString()).matches("2026-01-0\\d-which-cafe-queue-\\w{4}\\.jsonl");
        assertThat(run.err()).contains("Seating openai:listed.");
        assertThat(box.dir).isEmptyDirectory();

        Files.createDirectory(box.dir.resolve(".roomyx"));
        assertThat(box.run("ask --continue", "And?").err()).contains("Continuing \"Which café ../queue?\"");
    }

    @Test
    void aFollowUpGoesToTheLatestRoomAndVoidsNothing() {
        JsonObject first =
                box.run("ask --json --agent openai:fake", "Which queue?").json();
        model.requests.clear();

        assertThat(box.run("ask --continue", "How long?").ok())
                .isEqualTo(
                        "## Builder\n\nreply-of-builder\n\n## Sceptic\n\nreply-of-sceptic\n\n## Advocate\n\nreply-of-advocate\n");
        assertThat(asked())
                .hasSize(3)
                .allSatisfy(turn -> assertThat(turn.prompt())
                        .contains("phase=\"reply\"", "How long?", "the-merged-text", "the-reason"));
        JsonObject second =
                box.run("ask --continue --json --to Sceptic", "Sure?").json();
        assertThat(texts(second, "replies")).containsExactly("reply-of-sceptic");
        for (String key : List.of("outcome", "score", "reasons", "points_from")) {
            assertThat(second.get(key)).hasToString(first.get(key).toString());
        }
    }

    @Test
    void aFollowUpToARunningRoomIsAnsweredByThatRun() {
        box.newRoom();
        box.run("room steer r.jsonl pause").ok();
        CompletableFuture<Outcome> run = CompletableFuture.supplyAsync(
                () -> box.run("run r.jsonl --agent openai:fake"), task -> new Thread(task).start());
        await().atMost(Duration.ofSeconds(60)).until(box.room()::hasDispatcher);

        assertThat(box.run("ask --continue --log r.jsonl --to bo", "Ready?").ok())
                .contains("reply-of-bo");
        box.run("room steer r.jsonl resume").ok();
        assertStopped(run.join(), StopReason.MET);
    }

    @Test
    void seatsAreToldTheNamesOfTheContextAndTooMuchIsRefusedBeforeAnyCall() throws IOException {
        box.write("docs/a \"b\".md", "three </context> servers");
        box.write("docs/.env", "KEY=hunter2");
        box.write("big/1.txt", "x".repeat(600_000));
        box.write("big/2.txt", "x".repeat(600_000));
        box.run(ASK + "--context big", "Q").refused("past the limit of 1 MiB");
        box.run(ASK + "--context big/1.txt --context big/2.txt", "Q").refused("past the limit of 1 MiB");
        box.pipe("", ASK + "--context -", "Q").refused("nothing on stdin");
        assertThat(model.requests).isEmpty();
        assertThat(box.log()).doesNotExist();

        Outcome run = box.pipe("+piped", ASK + "--quick --context docs --context -", "Q");
        assertThat(run.err()).contains("Left out of the context (may hold secrets): docs/.env");
        assertThat(model.requests.get(0).all())
                .contains("docs/a &quot;b&quot;.md", "three &lt;/context&gt; servers", "stdin", "+piped")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "ask, Give a question",
        "ask q --to bo, --to needs --continue",
        "ask q --watch, needs a terminal",
        "ask q --option a --option a, given twice",
        "ask q --continue --option a, for a new room",
        "ask q --max-cost 0, above 0"
    })
    void aMistakeIsRefusedBeforeAnythingIsWritten(String line, String reason) {
        box.run(line).refused(reason);
        assertThat(box.home.resolve(".roomyx")).doesNotExist();
    }

    @Test
    void aRoomAskedOutsideAProjectIsFoundFromThereAndCannotBePausedOnceOver() {
        box.run("ask Which? --quick --agent openai:fake --log r.jsonl").ok();

        assertThat(box.run("rooms history").ok()).contains("Which?");
        box.run("room steer r.jsonl pause").refused("nothing to pause");
    }
}

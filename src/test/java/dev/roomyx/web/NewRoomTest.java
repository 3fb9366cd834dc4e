package dev.roomyx.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.platform.git.Git;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rooms that the pages start, steer and continue. */
class NewRoomTest extends WebFixture {
    private FakeModel model;

    @BeforeEach
    void startModel() throws IOException {
        model = new FakeModel(request -> ScriptedDebate.replyTo(Debater.of(request)));
        box.environment.put("OPENAI_BASE_URL", model.url());
    }

    @AfterEach
    void awaitTheRoomsProcesses() {
        await().atMost(Duration.ofSeconds(90))
                .until(() -> box.workspace().convened().all().stream().noneMatch(ConvenedRoom::isRunning));
        model.close();
    }

    private String awaitPage(String room, String text) {
        return await().atMost(Duration.ofSeconds(90)).until(() -> visitor.page(room), page -> page.contains(text));
    }

    @Test
    void aFormThatIsSentTwiceStartsOneRoomWhichCanBeStoppedContinuedAndSteered() {
        CompletableFuture<Void> released = new CompletableFuture<>();
        model.script = request -> {
            released.join();
            return ScriptedDebate.replyTo(Debater.of(request));
        };
        String[] form = {"request", "r1", "question", "--Which queue?", "context", "900 a day"};
        String room =
                visitor.post("/new", form).headers().firstValue("HX-Redirect").orElseThrow();
        assertThat(visitor.post("/new", form).headers().firstValue("HX-Redirect"))
                .hasValue(room);
        awaitPage(room, "Round 1, pitch");

        visitor.post(room + "/stop");
        awaitPage(room, "It was ended by hand");
        released.complete(null);
        assertThat(visitor.post(room + "/continue").statusCode()).isEqualTo(200);

        String done = awaitPage(room, "The room has agreed.");
        assertThat(model.requests).allMatch(request -> request.all().contains("900 a day"));
        String winner = done.replaceFirst("(?s).*?class=\"source\"[^>]*>#(\\d+).*", "$1");
        assertThat(visitor.post(room + "/commands", "kind", "veto", "target", winner, "body", "No.")
                        .body())
                .isEqualTo("Done.");
        assertThat(visitor.page(room)).contains("vetoed").doesNotContain("Agreed.");
    }

    @Test
    void aLargeRoomStartsOnlyOnceItIsAllowedAndShowsItsEstimate() throws IOException {
        box.write("large.txt", "A fact of the case. ".repeat(25_000));
        CompletableFuture<Void> released = new CompletableFuture<>();
        model.script = request -> {
            released.join();
            return ScriptedDebate.replyTo(Debater.of(request));
        };

        assertThat(visitor.post("/new", "question", "Which?", "files", "large.txt")
                        .body())
                .endsWith("That is over a million tokens. Go ahead?");
        assertThat(model.requests).isEmpty();

        String room = visitor.post("/new", "question", "Which?", "files", "large.txt", "allowLarge", "true")
                .headers()
                .firstValue("HX-Redirect")
                .orElseThrow();
        awaitPage(room, "Expected: 10 calls");
        released.complete(null);
    }

    @Test
    void aRoomWhoseModelFailsSaysWhyAndGoesOnWithinItsOwnBounds() {
        CompletableFuture<Void> released = new CompletableFuture<>();
        model.script = request -> {
            released.join();
            return new FakeModel.Fail(401);
        };
        String room = visitor.post("/new", "question", "Which cache?", "maxRounds", "1")
                .headers()
                .firstValue("HX-Redirect")
                .orElseThrow();
        released.complete(null);

        assertThat(awaitPage(room, "This room has stopped short")).contains("401");

        model.script = request -> Debater.of(request).phase().equals("vote")
                ? Debater.of(request)
                        .each("vote", vote -> vote.put("vote", "no").put("score", 70))
                : ScriptedDebate.replyTo(Debater.of(request));
        visitor.post(room + "/continue");
        awaitPage(room, "The last round ended with no decision.");
        assertThat(model.requests).map(Debater::of).allMatch(turn -> turn.round() == 1);
    }

    @Test
    void theEstimateHasEveryLineOfTheDryRunAndCallsNoModel() throws IOException {
        box.write("notes/load.txt", "900 a day");
        box.write("notes/.env", "KEY=1");
        String dryRun = box.run("ask --dry-run --context notes", "Is notes/.env needed?")
                .ok();

        String estimate = visitor.post("/new/estimate", "question", "Is notes/.env needed?", "files", "notes")
                .body();

        assertThat(dryRun).contains("Expected: ", "notes/load.txt", "Left out");
        assertThat(dryRun.lines().map(line -> line.strip().replaceFirst(":$", "")))
                .allMatch(estimate::contains);
        assertThat(estimate).contains("Hand files over with “Context”.").doesNotContain("--");
        assertThat(model.requests).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /new        | question         | ' '               | Question: Give a question
            /new        | files            | ../secret.txt     | Files or folders: "../secret.txt" does not exist, or is outside
            /new        | seats[0].persona | ../secret.txt     | Seat 1:
            /new        | seats[0].name    | a:b,c             | no comma or colon
            /new        | seats[1].name    | ' '               | Seats: A room needs at least two
            /new        | seats[1].name    | ann               | Seat 2: Another seat has this name
            /new        | seats[1].name    | Owner             | Seat 2:
            /new        | seats[3].agent   | outside           | Seat 4: Give it a name
            /new        | maxRounds        | many              | Most rounds: This value cannot be read
            /new        | maxMinutes       | 0                 | “Most minutes” must be above 0
            /new        | maxTokens        | 5                 | in “Most tokens”
            /new        | maxCost          | 0.00001           | would pass “Most dollars”
            /new        | seats[0].agent   | nobody            | nobody
            /new/review | range            | HEAD:../secret    | “The range” takes a range of commits
            /new/review | range            | nowhere           | no revision "nowhere"
            /new/review | range            | ' '               | The range: Give a range
            /new/review | scope            | files             | Files or folders: Name the files
            """)
    void aFormWithAFaultSaysWhyAndStartsNothing(String path, String field, String value, String reason)
            throws IOException {
        box.write("../secret.txt", "hush");
        new Git(box.environment).text(box.dir, "init", "--quiet");
        Map<String, String> fields = new HashMap<>(
                Map.of("question", "Why?", "scope", "range", "seats[0].name", "Ann", "seats[1].name", "Bo"));
        fields.put(field, value);

        HttpResponse<String> refused = visitor.post(
                path,
                fields.entrySet().stream()
                        .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                        .toArray(String[]::new));

        assertThat(refused.statusCode()).isBetween(400, 422);
        assertThat(refused.body()).contains(reason).doesNotContain("--", "stdin");
        assertThat(model.requests).isEmpty();
    }
}

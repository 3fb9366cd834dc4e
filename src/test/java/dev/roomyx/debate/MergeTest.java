package dev.roomyx.debate;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.debate.answer.Answer;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.verdict.Candidate;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The way of {@code ask}: drafts, checks, a merge and a vote. */
@Timeout(90)
class MergeTest extends RunFixture {
    private static final String ASK = "ask Which? --log r.jsonl --roster ann:Ann,bo:Bo,cy:Cy --agent openai:fake ";

    private List<String> phases() {
        return asked().stream().map(turn -> turn.phase() + turn.round()).toList();
    }

    private JsonObject answer() {
        return box.run("room answer r.jsonl --json").json();
    }

    private static FakeModel.Reply draft(String body, String finalAnswer) {
        return Debater.say(List.of(Debater.message("pitch", body).put("final", finalAnswer)));
    }

    /** Scores the later of the two texts, which is the merged one, and the earlier one. */
    private static FakeModel.Reply ballots(Debater turn, double earlier, double later, String voteOnLater) {
        long latest = Collections.max(turn.subjects());
        return turn.each(
                "vote",
                message -> message.integer("in_reply_to", 1) == latest
                        ? message.put("score", later).put("vote", voteOnLater)
                        : message.put("score", earlier).put("vote", "yes"));
    }

    @Test
    void stdoutIsTheMergedTextAsItWasWrittenAndAFewLines() {
        String text = "## Größe\n\nNimm `a<b` und max_retries, denn \\(2 * 3\\) = 6.\n\n```sh\nls && echo\n```";
        script(turn -> turn.phase().equals("merge")
                ? Debater.pitch(text, turn.subjects().get(0))
                : turn.scoring(90));

        assertThat(box.run(ASK).ok()).isEqualTo(text + """


            ---

            - All 3 seats backed it after checking it. The seats were all one model, openai:fake.
            - 10 calls, 1,100 tokens (300 cached), cost unknown.
            """);
        assertThat(phases())
                .containsExactly(
                        "pitch1", "pitch1", "pitch1", "score1", "score1", "score1", "merge1", "vote1", "vote1",
                        "vote1");
        assertThat(answer().object("agreement").toString()).isEqualTo("{\"seats\":3,\"of\":3}");
        assertThatLog(box.log()).isSound();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "![x](https://example.com/?secret)",
                "<img src=x>",
                "<script\nx",
                "[x](javascript:x)",
                "```\nopen",
                "\u001b[2Jx"
            })
    void aTextThatCouldDoHarmWhereItIsShownIsMadePlain(String text) {
        script(turn -> turn.phase().equals("merge") ? Debater.pitch(text, null) : turn.scoring(90));

        assertThat(box.run(ASK + "--quick").ok()).doesNotStartWith(text + "\n\n");
    }

    @Test
    void inALargeRoomFiveSeatsCheckEachDraft() {
        String roster = IntStream.range(0, 12).mapToObj(number -> "s" + number).collect(joining(","));
        script(turn -> turn.scoring(90));

        assertThat(box.run("ask Which? --agent openai:fake --roster " + roster).ok())
                .contains("All 12 seats backed it");

        Map<Long, Long> checksOfEachDraft = asked().stream()
                .filter(turn -> turn.phase().equals("score"))
                .flatMap(turn -> turn.subjects().stream())
                .collect(groupingBy(seq -> seq, counting()));
        assertThat(checksOfEachDraft.values()).hasSize(12).containsOnly(5L);
    }

    @Test
    void aDraftIsAskedForWithNoStanceAndEveryCheckIsBlindAndInAMannerOfItsOwn() {
        box.run("ask Which? --agent openai:fake").ok();

        assertThat(model.requests)
                .allSatisfy(request -> assertThat(request.all())
                        .doesNotContain("<persona>", "be brief", "from=\\\"", "Keep each body"));
        List<Debater> checks =
                asked().stream().filter(turn -> turn.phase().equals("score")).toList();
        assertThat(checks).allSatisfy(turn -> assertThat(turn.subjects()).containsExactlyInAnyOrder(1L, 2L, 3L));
        assertThat(checks)
                .map(turn -> turn.prompt().replaceAll("(?s).*(Read as .{12}).*", "$1"))
                .doesNotHaveDuplicates();
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("vote"))
                .noneMatch(turn -> turn.prompt().contains("kind=\"merge\""));
    }

    @Test
    void aQuickRoomStopsAfterTheMergeAndCanBeCheckedLater() {
        assertThat(box.run(ASK + "--quick").ok())
                .startsWith("the-merged-text\n")
                .contains("not checked again", "7 calls");
        assertThat(answer().string("outcome")).isEqualTo("leading");

        assertThat(box.run("ask --continue --log r.jsonl").ok()).contains("All 3 seats backed it", "10 calls");
    }

    @Test
    void whyAndTheReportShowTheCorrectionsAndWhatChanged() throws IOException {
        assertThat(box.run(ASK + "--why").ok())
                .contains("## What the checks corrected\n\n- the-correction (#", "the-reason (#1)")
                .doesNotContain("Also considered");
        assertThat(box.read("r.html")).contains("<del>idea-of-ann</del><ins>the-merged-text</ins>");
        assertThat(box.run("room report r.jsonl").ok()).contains("- idea-of-ann\n+ the-merged-text");
    }

    @Test
    void theBestDraftWinsAVoteInWhichItScoresHigher() {
        script(turn -> turn.phase().equals("vote")
                ? ballots(turn, 92, 85, "yes")
                : turn.scoring(turn.phase().equals("score") ? 70 : 0));

        assertThat(box.run(ASK).ok()).startsWith("idea-of-ann\n");
    }

    @Test
    void theBestDraftStandsIfTheMergeFailsAndTheMergeIsTriedAgainLater() {
        script(turn -> turn.phase().equals("merge") ? new FakeModel.Say("No JSON.") : turn.scoring(90));
        assertThat(box.run(ASK).ok()).startsWith("idea-of-ann\n").contains("have not been put right");

        script(turn -> turn.scoring(90));
        assertThat(box.run("ask --continue --log r.jsonl").ok()).startsWith("the-merged-text\n");
    }

    @Test
    void aFaultThatTheVoteFindsIsMendedAndCheckedOnceMore() {
        script(turn -> switch (turn.phase() + turn.round()) {
            case "vote1" -> ballots(turn, 70, 90, turn.seat().equals("bo") ? "no" : "yes");
            case "merge2" -> Debater.pitch("mended", null);
            default -> turn.scoring(90);
        });

        assertThat(box.run(ASK).ok())
                .startsWith("mended\n")
                .contains("14 calls")
                .doesNotContain("Dissent");
        assertThat(answer().string("outcome")).isEqualTo("agreed");
        assertThat(answer().items("corrections", JsonObject.class)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1, 10 calls", "3, 14 calls"})
    void aDissentThatStandsIsShown(int rounds, String calls) {
        script(turn -> turn.phase().equals("vote")
                ? ballots(turn, 70, 90, turn.seat().equals("bo") ? "no" : "yes")
                : turn.scoring(90));

        assertThat(box.run(ASK + "--max-rounds " + rounds).ok())
                .contains("2 of 3 seats backed it", "Dissent from Bo: a vote on", calls);
        assertThat(answer().string("outcome")).isEqualTo("leading");
    }

    @Test
    void seatsThatGiveTheSameFinalAnswerAgreeAtOnce() {
        Map<String, String> finals = Map.of("ann", "Canberra", "bo", "canberra.", "cy", "**CANBERRA**");
        script(turn -> draft("It is Canberra, says " + turn.seat(), finals.get(turn.seat())));

        assertThat(box.run(ASK).ok())
                .startsWith("It is Canberra, says ann\n")
                .contains("All 3 seats gave this answer on their own.", "3 calls");
        assertThat(answer().toString())
                .contains("\"outcome\":\"agreed\"", "\"agreement\":{\"seats\":3,\"of\":3}", "\"rejected\":[]");
        assertThat(box.run("room verdict r.jsonl").ok()).startsWith("Goal met: #1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoOfThreeWinAndTheThirdIsTheDissent(boolean mergeWorks) {
        script(turn -> {
            String view = turn.seat().equals("ann") ? "Sydney" : "Canberra";
            return switch (turn.phase()) {
                case "pitch" -> draft("It is " + view, view);
                case "merge" -> mergeWorks ? draft("It is Canberra", "Canberra") : new FakeModel.Fail(400);
                default ->
                    turn.each("vote", message -> {
                        boolean agrees = (message.integer("in_reply_to", 1) == 1) == view.equals("Sydney");
                        return message.put("score", agrees ? 90 : 10).put("vote", agrees ? "yes" : "no");
                    });
            };
        });

        assertThat(box.run(ASK + "--quick").ok())
                .startsWith("It is Canberra\n")
                .contains("2 of 3 seats gave this answer", "Dissent from Ann: Sydney");
        assertThat(answer().items("rejected", JsonObject.class))
                .map(other -> other.string("title"))
                .containsExactly("Sydney");
    }

    @Test
    void theOwnerIsAskedOnceAndAConstraintHasTheAnswerWrittenAgain() {
        script(turn -> turn.phase().equals("merge")
                ? Debater.say(List.of(
                        Debater.message("question", "How many users?"),
                        Debater.message("pitch", "merged in round " + turn.round())))
                : turn.scoring(90));
        assertThat(box.run(ASK).ok()).containsOnlyOnce("Only you can settle: How many users?");

        box.run("room steer r.jsonl constraint", "One machine").ok();

        assertThat(box.run("ask --continue --log r.jsonl").ok()).startsWith("merged in round 2\n");
        assertThat(asked().get(asked().size() - 4).prompt()).contains("phase=\"merge\"", "One machine");
    }

    @Test
    void aVetoOfEveryTextHasTheSeatsDraftAgain() {
        box.run(ASK + "--quick").ok();
        for (long seq : Answer.of(box.room()).verdict().candidates().stream()
                .map(Candidate::seq)
                .toList()) {
            box.run("room steer r.jsonl veto No --target " + seq).ok();
        }
        script(turn -> turn.phase().equals("pitch") ? draft("Anew", null) : turn.scoring(90));

        assertThat(box.run("ask --continue --log r.jsonl").ok()).contains("All 3 seats backed it");
        assertThat(phases()).containsSubsequence("merge1", "pitch2", "score2", "merge2", "vote2");
    }

    @Test
    void aRoomThatIsCutAfterAnyLineReachesTheSameAnswer() throws IOException {
        script(turn -> switch (turn.phase() + turn.round()) {
            case "vote1" -> ballots(turn, 70, 90, turn.seat().equals("bo") ? "no" : "yes");
            case "merge2" ->
                Debater.say(List.of(
                        Debater.message("pitch", "mended"),
                        Debater.message("correction", "c")
                                .put("in_reply_to", turn.subjects().get(0))));
            default -> turn.scoring(90);
        });
        box.run(ASK).ok();
        List<String> lines = Files.readAllLines(box.log());

        for (int kept = 1; kept < lines.size(); kept++) {
            Files.write(box.log(), lines.subList(0, kept));
            JsonObject answer = box.run("ask --continue --json --log r.jsonl").json();
            assertThat(answer.string("outcome") + " " + answer.string("text"))
                    .as("cut after line %d", kept)
                    .isEqualTo("agreed mended");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--quick"})
    void optionsThatTieAreATie(String flag) {
        Outcome run = box.run(ASK + flag + " --option Ship --option", "Do not ship");

        assertThat(run.out())
                .startsWith("# A tie")
                .contains("#1 and #2 each scored 90", "Do not ship")
                .doesNotContain("Agreed");
        assertThat(run.code()).isEqualTo(2);
        assertThat(box.run("room verdict r.jsonl --json").json().string("status"))
                .isEqualTo("open");
    }

    @ParameterizedTest
    @CsvSource({"concede, true", "answer, true", "concede, false"})
    void aDebatesAnswerIsNotPrintedWithAConcededFault(String kind, boolean amends) {
        script(turn -> switch (turn.phase()) {
            case "pitch" -> Debater.pitch("Plan of " + turn.seat() + "\n\nRetry 100 times.", null);
            case "answer" -> turn.each(kind, message -> message.put("body", "Right, it must be 3 times."));
            case "brief" ->
                amends
                        ? Debater.say(List.of(Debater.message("amend", "Plan of ann\n\nRetry 3 times.")
                                .put("in_reply_to", 1)))
                        : turn.scoring(90);
            default -> turn.scoring(90);
        });

        String out = box.run(RUN).ok();

        if (amends) {
            assertThat(out).contains("Retry 3 times.").doesNotContain("Retry 100 times.");
            assertThat(answer().string("text")).endsWith("Retry 3 times.");
        } else {
            assertThat(out).contains("Retry 100 times.\n\n## Corrections to this text\n\n- Right, it must be 3 times.");
        }
    }

    @Test
    void onlyASmallModelIsHeldToALengthAndItsCutTextIsMarked() {
        script(turn -> draft("x".repeat(1_800), "x"));

        assertThat(box.run("ask Which? --agent openai:qwen3:32b").ok()).doesNotContain("[…]");
        assertThat(model.requests).noneMatch(request -> request.all().contains("maxLength"));

        assertThat(box.run("ask Which? --agent openai:qwen3:0.6b").ok()).contains("x […]\n");
    }
}

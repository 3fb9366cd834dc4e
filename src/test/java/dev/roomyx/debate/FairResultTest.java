package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;

import dev.roomyx.log.Message;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel.Fail;
import dev.roomyx.testing.FakeModel.Hang;
import dev.roomyx.testing.FakeModel.Reply;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever fails, the best candidate wins or none does. */
@Timeout(120)
class FairResultTest extends RunFixture {
    private static Reply favouringTheFirst(Debater turn) {
        if (!turn.phase().equals("score")) {
            return turn.scoring(0);
        }
        return turn.each("vote", message -> message.put("score", message.integer("in_reply_to", 1) == 1 ? 99 : 81));
    }

    @Test
    void aSeatThatFailsToScoreDoesNotWinByIt() {
        script(turn -> turn.is("bo", "score") ? new Fail(500) : favouringTheFirst(turn));
        assertThat(box.run(RUN).ok()).contains("Goal met: #1 by Ann", "only one score, since Bo was absent");
        assertThat(turns()).filteredOn("1 score bo absent"::equals).hasSize(2);
    }

    @Test
    void aSeatThatWithholdsItsScoresDoesNotWinByIt() {
        script(turn -> turn.is("bo", "score") ? Debater.pass() : favouringTheFirst(turn));
        assertThat(box.run(RUN).ok()).contains("Goal met: #1 by Ann");
    }

    @Test
    void nothingWinsWhileACandidateHasNoScoreAtAll() {
        script(turn -> turn.is("bo", "score") ? new Fail(403) : favouringTheFirst(turn));
        assertStopped(
                box.run("run r.jsonl --goal g --roster ann,bo --quorum 1 --agent openai:fake"), StopReason.NO_SEATS);
        assertThat(turns()).noneMatch(turn -> turn.contains("vote"));
        script(FairResultTest::favouringTheFirst);
        assertThat(box.run("run r.jsonl").ok()).contains("Goal met: #1 by ann");
    }

    @Test
    void twoOfThreeDecideWhenTheQuorumIsTwo() {
        script(turn -> turn.seat().equals("cy") ? new Fail(500) : favouringTheFirst(turn));
        assertThat(box.run(RUN + "--quorum 2").ok()).contains("Goal met: #1 by Ann");
    }

    @Test
    void aSeatThatNeverAnswersIsWaitedForOnce() {
        script(turn -> turn.seat().equals("di") ? new Hang() : favouringTheFirst(turn));
        assertStopped(
                box.run("run r.jsonl --goal g --roster ann,bo,cy,di --quorum 3 --agent openai:fake --turn-timeout 3"),
                StopReason.MET);
        assertThat(messages().stream().map(Message::body).filter(body -> body.startsWith("di is absent")))
                .hasSizeGreaterThan(3)
                .filteredOn(body -> body.contains("no answer within"))
                .hasSize(1);
    }

    @Test
    void aSeatThatTimedOutIsBackOnceItAnswers() {
        script(turn -> {
            if (turn.phase().equals("challenge") && !turn.seat().equals("cy")) {
                await().until(() -> asked().stream().anyMatch(other -> other.is("cy", "challenge")));
            }
            return turn.is("cy", "pitch") ? new Hang() : favouringTheFirst(turn);
        });
        assertStopped(box.run(RUN + "--turn-timeout 3"), StopReason.MET);
        assertThat(turns()).contains("1 pitch cy absent", "1 vote cy spoke");
        assertThat(asked()).filteredOn(turn -> turn.is("cy", "pitch")).hasSize(1);
    }

    @Test
    void onlyWhatIsNewIsExaminedAndScoredAgain() {
        script(turn -> turn.is("bo", "pitch") && turn.round() == 2
                ? Debater.pitch("better", 2L)
                : turn.scoring(60 + 5 * turn.round()));
        assertStopped(box.run(RUN + "--max-rounds 9"), StopReason.PLATEAU);
        long revision = messages().stream()
                .filter(message -> message.body().equals("better"))
                .findFirst()
                .orElseThrow()
                .seq();
        assertThat(asked())
                .filteredOn(turn -> turn.round() == 2 && turn.phase().matches("challenge|score"))
                .hasSize(4)
                .allMatch(turn -> turn.subjects().equals(List.of(revision)));
        assertThat(asked())
                .filteredOn(turn -> turn.round() == 3)
                .extracting(Debater::phase)
                .containsExactly("pitch", "pitch", "pitch", "brief");
    }

    @Test
    void namesThatAreTheSubjectReachTheScorers() {
        box.run("room new r.jsonl --goal Choose --roster pg:Postgres,my:MySQL,cy:Cy")
                .ok();
        box.run("room steer r.jsonl constraint", "Never MySQL, @cy").ok();
        script(turn -> switch (turn.phase()) {
            case "pitch" -> Debater.pitch("Use Postgres, says @" + turn.seat(), null);
            case "challenge" -> turn.each("challenge", message -> message.put("body", "Cy doubts Postgres and MySQL"));
            default -> turn.scoring(90);
        });
        box.run("run r.jsonl --agent openai:fake").ok();
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("score"))
                .hasSize(3)
                .allSatisfy(turn -> assertThat(turn.prompt())
                        .contains(
                                "Never MySQL, @cy",
                                "Use Postgres, says [a participant]",
                                "[a participant] doubts Postgres and MySQL"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLogThatIsReplacedInMidRunGetsNothingAppended(boolean inPlace) throws IOException {
        AtomicReference<String> replacement = new AtomicReference<>();
        CyclicBarrier scorers = new CyclicBarrier(
                3,
                () -> assertThatCode(() -> {
                            replacement.set(box.read("r.jsonl").replace("idea-of", "plan-of"));
                            if (inPlace) {
                                Files.writeString(box.log(), replacement.get());
                            } else {
                                Files.move(
                                        box.write("other", replacement.get()),
                                        box.log(),
                                        StandardCopyOption.REPLACE_EXISTING);
                            }
                        })
                        .doesNotThrowAnyException());
        script(turn -> {
            if (turn.phase().equals("score")) {
                assertThatCode(scorers::await).doesNotThrowAnyException();
            }
            return turn.scoring(90);
        });
        Outcome run = box.run(RUN);
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.err()).contains("r.jsonl");
        assertThat(box.read("r.jsonl")).isEqualTo(replacement.get());
        assertThat(box.dir.resolve("r.html")).doesNotExist();
    }

    @Test
    void pitchesThatAreInSurviveAStopAndStaySealed() {
        script(turn -> turn.is("cy", "pitch") ? new Hang() : turn.scoring(90));
        assertStopped(box.run(RUN + "--max-minutes 0.05"), StopReason.BUDGET);
        assertThat(turns()).containsExactly("1 pitch ann spoke", "1 pitch bo spoke");
        model.requests.clear();
        script(turn -> turn.scoring(90));
        assertStopped(box.run(RUN), StopReason.MET);
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("pitch"))
                .singleElement()
                .satisfies(turn ->
                        assertThat(turn.prompt()).contains("seat=\"cy\"").doesNotContain("idea-of"));
    }
}

package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(90)
class SteeredRunTest extends RunFixture {
    /** Posts a command while Cy thinks in the given phase, once. */
    private void steerDuring(String phase, String command, Function<Debater, FakeModel.Reply> replies) {
        AtomicBoolean posted = new AtomicBoolean();
        script(turn -> {
            if (turn.is("cy", phase) && !posted.getAndSet(true)) {
                box.notes.add(box.run("room steer r.jsonl " + command).out());
            }
            return replies.apply(turn);
        });
    }

    @Test
    void aTargetedVetoInTheLastTurnStillCounts() {
        steerDuring("vote", "veto never --target 1", turn -> turn.scoring(90));
        assertThat(box.run(RUN).ok()).contains("owner  veto recorded", "Goal met: #2 by Bo");
        assertThat(box.notes).singleElement().asString().contains("\"accepted\": true");
    }

    @Test
    void aConstraintInMidPhaseVoidsTheScoresAndReachesEverySeat() {
        steerDuring(
                "score",
                "constraint no-cloud",
                turn -> turn.scoring(turn.prompt().contains("no-cloud") ? 85 : 99));
        assertThat(box.run(RUN).ok()).contains("with a score of 85");
        assertThat(turns()).filteredOn(turn -> turn.equals("1 score cy spoke")).hasSize(2);
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("vote"))
                .hasSize(3)
                .allMatch(turn -> turn.prompt().contains("from=\"owner\" kind=\"constraint\">no-cloud"));
    }

    @Test
    void anEditThatShrinksTheScaleUnderAJudgeIsSurvived() {
        steerDuring(
                "score",
                "goal_edit tens --max 10 --pass 8 --fail 6",
                turn -> turn.scoring(turn.prompt().contains("0 to 100") ? 90 : 9));
        assertThat(box.run(RUN).ok()).contains("with a score of 9.");
    }

    @Test
    void commandsInWordsAreSpelledOutAndThoseQueuedEarlierComeFirst() {
        box.newRoom();
        box.run("room steer r.jsonl goal_edit", "Must be cheap").ok();
        steerDuring("answer", "add_participant lawyer", turn -> turn.scoring(90));
        assertStopped(box.run("run r.jsonl --agent openai:fake"), StopReason.MET);
        assertThat(box.room().state().goal().criteria()).isEqualTo("Must be cheap");
        assertThat(asked())
                .allMatch(turn -> !turn.phase().equals("pitch") || turn.prompt().contains("Criteria: Must be cheap"));
        assertThat(turns()).contains("1 score guest1 spoke", "1 vote guest1 spoke");
        assertThat(model.requests)
                .filteredOn(request -> Debater.of(request).is("guest1", "vote"))
                .singleElement()
                .extracting(FakeModel.Request::all)
                .asString()
                .contains("<persona>\\nlawyer", "idea-of-ann");
    }

    @Test
    void aBriefingIsBoundedAndKeepsWhatMatters() {
        box.newRoom();
        box.say("ann", "an old pitch", "--kind pitch");
        box.run(
                        "room ack r.jsonl --record",
                        box.run("room steer r.jsonl constraint old-rule").json().string("id"))
                .ok();
        IntStream.range(0, 30).forEach(n -> box.say("bo", "chatter ".repeat(1_000)));
        box.run("run r.jsonl --agent openai:fake").ok();
        assertThat(asked().get(0).prompt()).hasSizeLessThan(45_000).contains("an old pitch", "old-rule", "chatter");
    }
}

package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.log.Message;
import dev.roomyx.log.Turn;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel.Fail;
import dev.roomyx.testing.FakeModel.Hang;
import dev.roomyx.testing.FakeModel.Reply;
import dev.roomyx.testing.FakeModel.Say;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class FailingSeatTest extends RunFixture {
    static Stream<Arguments> failures() {
        return Stream.of(
                Arguments.of(new Hang(), "no answer within 2 s", 2),
                Arguments.of(new Fail(0), "No answer from", 3),
                Arguments.of(new Say("rubbish"), "invalid twice", 2));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aSeatIsRetriedThenMarkedAbsentAndTheOthersGoOn(Reply failure, String reason, int requests) {
        script(turn -> turn.is("cy", "pitch") ? failure : turn.scoring(90));
        assertStopped(box.run(RUN + "--turn-timeout 2"), StopReason.MET);
        assertThat(asked()).filteredOn(turn -> turn.is("cy", "pitch")).hasSize(requests);
        assertThat(messages().get(2)).extracting(Message::from, Message::kind).containsExactly("dispatcher", "status");
        assertThat(messages().get(2).body()).contains("Cy is absent", reason);
        assertThat(turns()).contains("1 pitch cy absent", "1 vote cy spoke");
    }

    @Test
    void aRateLimitIsWaitedOut() {
        AtomicInteger refusals = new AtomicInteger(2);
        script(turn -> turn.is("cy", "challenge") && refusals.getAndDecrement() > 0 ? new Fail(429) : turn.scoring(90));
        assertStopped(box.run(RUN), StopReason.MET);
        assertThat(turns()).hasSize(15).noneMatch(turn -> turn.endsWith("absent"));
    }

    @Test
    void aReplyOutOfPhaseIsSentBackOnceWithTheReason() {
        script(turn -> turn.is("cy", "score") && !turn.prompt().contains("could not be used")
                ? turn.scoring(900)
                : turn.is("bo", "challenge") && !turn.prompt().contains("could not be used")
                        ? Debater.pitch("early", null)
                        : turn.scoring(90));
        assertStopped(box.run(RUN), StopReason.MET);
        assertThat(asked().stream().map(Debater::prompt).filter(prompt -> prompt.contains("could not be used")))
                .satisfiesExactly(
                        first -> assertThat(first).contains("must be challenge or question"),
                        second -> assertThat(second).contains("must be from 0 to 100"));
    }

    @Test
    void absenceIsNeverAVoteAndAMendedSeatLetsTheRunContinue() {
        script(turn -> turn.is("cy", "vote") ? new Say("no json") : turn.scoring(90));
        assertStopped(box.run(RUN), StopReason.NO_SEATS);
        assertThat(box.run("room verdict r.jsonl").ok()).contains("waiting for Cy");
        script(turn -> turn.scoring(90));
        model.requests.clear();
        assertStopped(box.run(RUN), StopReason.MET);
        assertThat(asked()).singleElement().matches(turn -> turn.is("cy", "vote"));
    }

    @Test
    void aRunWithNobodyThereStopsAfterOnePhaseAndSaysWhy() throws IOException {
        box.write("bin/claude", "#!/bin/sh\necho \"Invalid key $OPENAI_API_KEY\" >&2\nexit 3\n")
                .toFile()
                .setExecutable(true);
        box.environment.put("PATH", box.dir.resolve("bin").toString());
        Outcome run = box.run("run r.jsonl --goal Choose");
        assertStopped(run, StopReason.NO_SEATS);
        assertThat(run.out()).contains("claude exited with code 3: Invalid key [hidden]");
        assertThat(turns()).hasSize(3);
    }

    @Test
    void aLogCutAfterAnyMessageContinuesWithoutRepeatingAWholeTurn() throws IOException {
        box.run(RUN).ok();
        List<String> lines = Files.readAllLines(box.log());
        for (int kept = 1; kept < lines.size() - 1; kept++) {
            Files.write(box.log(), lines.subList(0, kept));
            DebateState debate = new DebateState(box.room().state());
            messages().forEach(debate::add);
            Turn next = Message.fromJson(Json.parseObject(lines.get(kept))).turn();
            Set<String> whole = messages().stream()
                    .map(Message::turn)
                    .filter(turn -> turn.phase().equals(next.phase()) && !turn.equals(next))
                    .map(Turn::seat)
                    .collect(Collectors.toSet());
            if (DecisionFormat.next(debate, 3) instanceof NextStep.Ask ask) {
                assertThat(ask.assignments())
                        .allMatch(turn -> turn.phase().word().equals(next.phase()))
                        .extracting(TurnRequest::seat)
                        .hasSize(3 - whole.size())
                        .noneMatch(whole::contains);
            } else {
                assertThat(debate.verdict().winner()).isNotNull();
            }
        }
        Files.write(box.log(), lines.subList(0, 2));
        model.requests.clear();
        box.run(RUN).ok();
        assertThat(asked())
                .filteredOn(turn -> turn.phase().equals("pitch"))
                .hasSize(2)
                .noneMatch(turn -> turn.prompt().contains("idea-of-ann"));
        assertThat(asked())
                .filteredOn(turn -> turn.is("bo", "challenge"))
                .allMatch(turn -> turn.prompt().contains("idea-of-ann"));
    }
}

package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A reply that is cut off, full, odd or misquoted never passes for a clean review. */
class ReviewRepliesTest extends ReviewFixture {

    private static final String GATE = REVIEW + "--fail-on high ";
    private static final JsonObject NIT = finding("Nit", "class Pay", "low");

    /** Has every seat give one reply at first, and another when it is asked again. Seats confirm whatever is found. */
    private void scriptFinds(FakeModel.Reply first, FakeModel.Reply later) {
        Set<String> asked = ConcurrentHashMap.newKeySet();
        script(turn -> {
            if (!turn.phase().equals("find")) {
                return votes(turn, "yes");
            }
            return asked.add(turn.seat()) ? first : later;
        });
    }

    static Stream<FakeModel.Reply> incompleteReplies() {
        String start = "{\"messages\": [" + NIT;
        Stream<FakeModel.Reply> texts = Stream.of(
                        "{}",
                        "pass",
                        "{\"messages\": null}",
                        "{\"kind\": \"pass\"}",
                        start + ",",
                        "[" + NIT + ",",
                        start + ", {\"kind\": \"finding\", \"body\": \"Divi",
                        start + ", {\"kind\": \"finding\", \"quote\": \"\"x\" + name\", \"body\": \"Injection\"}]}",
                        start + ", \"There is an injection too.\"]}",
                        "There is an SQL injection in line 3. {\"messages\": []}",
                        "{\"messages\": [" + division() + "], \"messages\": []}",
                        "{\"messages\": []} On second thoughts: {\"messages\": [{\"kind\": \"fin")
                .map(FakeModel.Say::new);
        List<JsonObject> full = IntStream.range(0, 30)
                .mapToObj(number -> finding("Nit " + number, "class Pay", "low"))
                .toList();
        return Stream.concat(texts, Stream.of(cutOff(start + "]}"), Debater.say(full)));
    }

    @ParameterizedTest
    @MethodSource("incompleteReplies")
    void theSeatIsAskedForTheRestAndHasNotReadThePartUntilItGivesIt(FakeModel.Reply incomplete) {
        scriptFinds(incomplete, incomplete);
        Outcome stuck = box.run(GATE);
        assertThat(stuck.code()).as("%s", stuck).isEqualTo(1);
        assertThat(stuck.out()).contains("Security has not read src/Pay.java");

        scriptFinds(incomplete, Debater.say(List.of(division())));
        Outcome mended = box.run(GATE.replace("r.jsonl", "second.jsonl"));
        assertThat(mended.code()).as("%s", mended).isEqualTo(2);
    }

    @Test
    void whatWasWholeInACutReplyIsKeptAndNotAskedForAgain() {
        scriptFinds(cutOff("{\"messages\": [" + NIT + ", {\"ki"), Debater.pass());

        assertThat(box.run(GATE).ok()).contains("low: Nit");
        assertThat(asked())
                .filteredOn(turn -> turn.is("design", "find"))
                .last()
                .extracting(Debater::prompt)
                .asString()
                .contains("<kept>src/Pay.java:1 Nit</kept>", "cut off");
    }

    @Test
    void aFindingThatIsBrokenOffIsKeptUntilItComesWhole() {
        FakeModel.Reply cut = cutOff("{\"messages\": [{\"path\": \"src/Pay.java\", \"body\": \"Division by");
        scriptFinds(cut, Debater.pass());
        Outcome forgotten = box.run(GATE);
        assertThat(forgotten.code()).isEqualTo(1);
        assertThat(forgotten.out()).containsOnlyOnce("src/Pay.java: high: Division by");

        scriptFinds(cut, Debater.say(List.of(finding("Division by zero", "/ count", "low"))));
        box.run(GATE.replace("r.jsonl", "second.jsonl")).ok();
    }

    static Stream<String> repliesWithAPlainFault() {
        return Stream.of(
                "[" + finding("Injection", "String sql = ... + name;", "high") + "]",
                "[" + division().put("path", "src/Payment.java") + "]",
                "[" + division().put("severity", "very serious") + "]",
                "{\"messages\": [], \"findings\": [" + division() + "]}",
                "{\"messages\": [" + division() + "]} and also {\"messages\": [" + NIT + "]}");
    }

    @ParameterizedTest
    @MethodSource("repliesWithAPlainFault")
    void whatIsPlainIsTakenWithoutAskingAgain(String reply) {
        scriptFinds(new FakeModel.Say(reply), Debater.pass());

        assertThat(box.run(GATE).code()).isEqualTo(2);
        assertThat(asked()).filteredOn(turn -> turn.phase().equals("find")).hasSize(3);
    }

    @Test
    void aMisquoteIsSentBackOnce() {
        scriptFinds(
                Debater.say(List.of(finding("Division by zero", "sum / n", "high"))), Debater.say(List.of(division())));

        Outcome review = box.run(GATE);

        assertThat(review.code()).isEqualTo(2);
        assertThat(review.out()).doesNotContain("place");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "markdown", "json", "sarif"})
    void aFindingThatStillHasNoPlaceStopsItsGateUntilItIsDismissed(String format) {
        scriptReview(
                Map.of("security", List.of(finding("Injection", "query(name)", "medium"))), turn -> votes(turn, "yes"));

        Outcome review = box.run(REVIEW + "--fail-on medium --format " + format);

        assertThat(review.code()).isEqualTo(1);
        assertThat(review.out()).contains("Injection", "Because.");
        assertThat(model.requests).hasSize(4);
        box.run(GATE).ok();
        box.run("room steer r.jsonl veto imagined --target 3").ok();
        box.run(REVIEW + "--fail-on medium").ok();
    }
}

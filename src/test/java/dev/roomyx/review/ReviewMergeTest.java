package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which reports become one finding, and what the votes on them come to. */
class ReviewMergeTest extends ReviewFixture {

    private static final JsonObject INJECTION = finding("Injection", "+ name", "high");

    private static long target(JsonObject vote) {
        return vote.integer("in_reply_to", 1);
    }

    private List<JsonObject> findingsOfAFailedGate() {
        Outcome review = box.run(REVIEW + "--json --fail-on high");
        assertThat(review.code()).as("%s", review).isEqualTo(2);
        return Json.parseObject(review.out()).list("findings", JsonObject::toJson);
    }

    @Test
    void oneSeatsWordMergesNothingAndItsNoStaysANo() {
        scriptReview(
                Map.of("correctness", List.of(division()), "security", List.of(INJECTION)),
                turn -> turn.each(
                        "vote",
                        vote -> turn.seat().equals("design") && target(vote) == 3
                                ? vote.put("vote", "no").put("duplicate_of", 2)
                                : vote.put("vote", "yes")));

        List<JsonObject> findings = findingsOfAFailedGate();

        assertThat(findings).hasSize(2);
        assertThat(findings.get(1).list("votes", vote -> vote.string("from") + " " + vote.string("vote")))
                .containsExactlyInAnyOrder("correctness yes", "design no");
        box.run("room steer r.jsonl veto intended --target 2").ok();
        assertThat(findings()).containsExactly("Injection disputed", "Division by zero dismissed");
    }

    @Test
    void mostOfTheVotersMergeDuplicatesWhichKeepTheirFinders() {
        scriptReview(
                Map.of(
                        "correctness", List.of(finding("Division by zero", "total / count", "low")),
                        "security", List.of(finding("Crash on an empty cart", "int share", "high")),
                        "design", List.of(finding("Division by zero", "/ count", "low"))),
                turn -> turn.each(
                        "vote", vote -> vote.put("vote", "yes").put("duplicate_of", target(vote) == 3 ? "#2" : null)));

        List<JsonObject> findings = findingsOfAFailedGate();

        assertThat(findings).hasSize(1);
        assertThat(findings.get(0).string("title")).isEqualTo("Crash on an empty cart");
        assertThat(findings.get(0).strings("found_by")).containsExactlyInAnyOrder("correctness", "security", "design");
    }

    @Test
    void aFaultThatEverySeatFoundAndCallsKnownAlreadyIsConfirmed() {
        Map<String, Integer> ownReports = Map.of("correctness", 2, "security", 3, "design", 4);
        scriptReview(
                Map.of(
                        "correctness", List.of(INJECTION),
                        "security", List.of(finding("SQL injection", "+ name", "high")),
                        "design", List.of(finding("Unbound name", "+ name", "high"))),
                turn -> turn.each(
                        "vote", vote -> vote.put("vote", "no").put("duplicate_of", ownReports.get(turn.seat()))));

        assertThat(findingsOfAFailedGate()).hasSize(1);
        assertThat(box.run(REVIEW).ok()).contains("[#2, confirmed 3 to 0]");
    }

    @Test
    void twoFindersOutweighOneDoubterWhoseNoIsShown() {
        scriptReview(
                Map.of("correctness", List.of(INJECTION), "security", List.of(INJECTION)),
                turn -> votes(turn, turn.seat().equals("design") ? "no" : "yes"));

        assertThat(box.run(REVIEW).ok()).contains("confirmed 2 to 1", "Tests and design says no");
    }

    @Test
    void aRejectedDuplicateLendsNoSeverityAndARealOneKeepsItsTitle() {
        scriptReview(
                Map.of(
                        "correctness",
                                List.of(
                                        finding("Rename", "class Pay", "low"),
                                        finding("False alarm", "int share", "high")),
                        "security", List.of(finding("Injection", "+ name", "medium"))),
                turn -> turn.each(
                        "vote",
                        vote -> vote.put("vote", target(vote) == 3 ? "no" : "yes")
                                .put("duplicate_of", 2)));

        assertThat(box.run(REVIEW + "--fail-on high").ok())
                .startsWith("src/Pay.java:3: medium: Injection [#4, confirmed");
    }

    @Test
    void aStoredReviewKeepsTheMergesThatItHad() throws IOException {
        scriptReview(
                Map.of("correctness", List.of(division()), "security", List.of(INJECTION)),
                turn -> turn.each(
                        "vote",
                        vote -> vote.put("vote", "yes")
                                .put("duplicate_of", turn.seat().equals("design") ? 2 : null)));
        assertThat(findingsOfAFailedGate()).hasSize(2);

        box.write("r.jsonl", box.read("r.jsonl").replaceAll(",\"rule\":\"\\w+_review\"", ""));

        assertThat(findings()).containsExactly("Division by zero confirmed");
    }
}

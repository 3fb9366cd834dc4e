package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A review whose log lies in the repository, where git and later reviews meet it. */
class ReviewLogsTest extends ReviewFixture {

    @Test
    void aLaterReviewLeavesOutTheFilesOfAnEarlierOne() throws IOException {
        box.run(REVIEW).ok();
        box.write("r.txt", "Notes of my own");
        box.write("events.jsonl", "{}");

        assertThat(box.run(REVIEW.replace("r.jsonl", "second.jsonl")).ok()).contains("in 3 reviewed files");
    }

    @Test
    void theLatestRoomIsTheLatestOfThisRepository() throws Exception {
        Path other =
                box.write("../other/Other.java", "class Other {}\n").getParent().normalize();
        repository.git("init -q ../other");
        scriptReview(Map.of("correctness", List.of(division())), turn -> votes(turn, "yes"));
        box.run("review --agent openai:fake").ok();
        box.run(other, new byte[0], "review --continue").refused("no review in " + other);
        scriptReview(Map.of(), turn -> votes(turn, "yes"));
        box.run(other, new byte[0], "review --agent openai:fake").ok();
        model.requests.clear();

        assertThat(box.run(box.dir.resolve("src"), new byte[0], "review --continue --fail-on high")
                        .code())
                .isEqualTo(2);
        box.run("ask --continue Why?").ok();

        assertThat(asked())
                .isNotEmpty()
                .allSatisfy(
                        turn -> assertThat(turn.prompt()).contains("class Pay").doesNotContain("class Other"));
    }

    @Test
    void everyResultOfAMergedLogCarriesAWarning() throws IOException {
        box.run(REVIEW).ok();
        box.appendRaw("{\"type\":\"message\",\"seq\":2,\"from\":\"owner\",\"body\":\"From another branch\"}\n");

        for (String command : List.of("verdict", "answer", "answer --json", "report --format html")) {
            assertThat(box.run("room " + command + " r.jsonl").ok()).as(command).contains("for the wrong finding");
        }
    }
}

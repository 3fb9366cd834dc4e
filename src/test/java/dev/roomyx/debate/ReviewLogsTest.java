package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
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
    void everyResultOfAMergedLogCarriesAWarning() throws IOException {
        box.run(REVIEW).ok();
        box.appendRaw("{\"type\":\"message\",\"seq\":2,\"from\":\"owner\",\"body\":\"From another branch\"}\n");

        for (String command : List.of("verdict", "answer", "answer --json", "report --format html")) {
            assertThat(box.run("room " + command + " r.jsonl").ok()).as(command).contains("for the wrong finding");
        }
    }
}

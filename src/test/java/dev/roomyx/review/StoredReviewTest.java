package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What this release stores of a second review, and posts of one. */
class StoredReviewTest extends GitHubFixture {
    @Test
    void aSecondReviewKeepsItsResultAndTakesAFollowUp() throws IOException {
        box.write("r.jsonl", box.fixture("v6/review.jsonl"));
        box.write("r.jsonl.material", box.fixture("v6/review.jsonl.material"));

        assertThat(findings()).containsExactly("Old fault preexisting", "Far away dismissed");
        assertThat(box.run("room verdict r.jsonl").ok())
                .contains(
                        "dismissed] Intended",
                        "Fixed since the last review:\n    src/Pay.java: high: Division by zero");
        script(turn -> turn.scoring(0));
        box.run("ask --continue --log r.jsonl --agent openai:fake Why?").ok();
        assertThat(asked()).isNotEmpty().allMatch(turn -> turn.prompt().contains("<purpose>change"));
    }

    @Test
    void aPostedMemoryIsRead() throws Exception {
        github.reviews.add(github.comment(FakeGitHub.BOT, box.fixture("v6/posted-review.md")));

        assertThat(inCi(POST).ok()).contains("Division by zero [#2, confirmed 2 to 0, still open]");
        assertThat(model.requests).isEmpty();
        assertThat(github.inline).isEmpty();
    }
}

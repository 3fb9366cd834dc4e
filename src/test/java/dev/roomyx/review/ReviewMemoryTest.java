package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A second review of a branch, which builds on the first. */
class ReviewMemoryTest extends ReviewFixture {
    private static final String AGAIN = "review --agent openai:fake ";
    private static final String PAY =
            "class Pay {\n    int share = total / count;\n    String sql = \"x\" + name;\n}\n";

    @BeforeEach
    void findADivision() throws Exception {
        repository.git("switch -q -c feature");
        scriptFinding(division());
    }

    /** Has one seat report these findings whenever it is shown the file. */
    private void scriptFinding(JsonObject... findings) {
        script(turn -> turn.is("correctness", "find") && turn.prompt().contains("<file path=\"src/Pay.java\"")
                ? Debater.say(List.of(findings))
                : votes(turn, "yes"));
    }

    private JsonObject review(String flags) {
        model.requests.clear();
        return box.run(AGAIN + "--json " + flags).json();
    }

    private static List<String> states(JsonObject result) {
        return result.list(
                "findings",
                finding -> finding.integer("line", 1) + " " + finding.string("status") + " " + finding.string("state"));
    }

    private static List<String> fixed(JsonObject result) {
        return result.list("fixed", finding -> finding.string("title"));
    }

    private long bytesSent() {
        return model.requests.stream()
                .mapToLong(request -> request.all().length())
                .sum();
    }

    @Test
    void withNothingChangedNoModelIsCalledAndTheResultIsTheSame() throws Exception {
        Outcome first = box.run(AGAIN + "--fail-on high");
        repository.commitAll();
        repository.git("commit -q --amend -m reworded");
        model.requests.clear();

        Outcome second = box.run(AGAIN + "--fail-on high");

        assertThat(model.requests).isEmpty();
        assertThat(second.out()).isEqualTo(first.out());
        assertThat(second.code()).isEqualTo(first.code()).isEqualTo(2);
    }

    @Test
    void afterAOneLineFixInTwentyFilesAFifthIsSentAndTheFindingIsFixed() throws IOException {
        for (int file = 1; file < 20; file++) {
            box.write("src/Other" + file + ".java", "    total += price(item) * count(item);\n".repeat(25));
        }
        review("");
        long first = bytesSent();
        box.write("src/Pay.java", PAY.replace("/ count", "/ max(count, 1)"));
        scriptFinding();

        JsonObject second = review("");

        assertThat(bytesSent()).isPositive().isLessThanOrEqualTo(first / 5);
        assertThat(states(second)).isEmpty();
        assertThat(fixed(second)).containsExactly("Division by zero");
    }

    @Test
    void afterARebaseAFindingFollowsItsCodeWithoutACall() throws Exception {
        String middle = "a();\nb();\nc();\nd();\ne();\nf();\n";
        repository.git("switch -q main");
        box.write("src/Pay.java", middle);
        repository.commitAll();
        repository.git("switch -q -C feature");
        box.write("src/Pay.java", middle + PAY);
        repository.commitAll();
        assertThat(states(review(""))).containsExactly("8 confirmed new");
        repository.git("switch -q main");
        box.write("src/Pay.java", "// A licence\n// of two lines\n" + middle);
        repository.commitAll();
        repository.git("rebase -q main feature");

        assertThat(states(review(""))).containsExactly("10 confirmed open");
        assertThat(model.requests).isEmpty();
    }

    @Test
    void aFindingStaysOpenUntilTwoSeatsSeeItMendedElsewhere() throws IOException {
        review("");
        box.write("src/Guard.java", "require(count > 0);\n");
        FakeModel.Reply mended =
                Debater.say(List.of(Debater.message("fixed", "It is guarded.").put("in_reply_to", 2)));
        script(turn -> turn.seat().equals("design") ? mended : Debater.pass());
        assertThat(states(review(""))).containsExactly("2 confirmed open");

        box.write("src/Guard.java", "require(count >= 1);\n");
        script(turn -> mended);
        JsonObject third = review("");

        assertThat(states(third)).isEmpty();
        assertThat(fixed(third)).containsExactly("Division by zero");

        Files.delete(box.dir.resolve("src/Guard.java"));
        scriptFinding(division());
        assertThat(states(review(""))).as("once the mend is reverted").containsExactly("2 confirmed new");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFindingFollowsItsFileToANewName(boolean isInTheBase) throws Exception {
        String old = "    step();\n".repeat(20);
        if (isInTheBase) {
            box.write("src/Pay.java", old);
            repository.commitAll();
            repository.git("branch -f main");
        }
        box.write("src/Pay.java", PAY + old);
        repository.commitAll();
        review("");
        repository.git("mv src/Pay.java src/Payment.java");

        JsonObject second = review("");

        assertThat(states(second)).containsExactly("2 confirmed open");
        assertThat(fixed(second)).isEmpty();
    }

    @Test
    void rewrappingALineFixesNothing() throws IOException {
        review("");
        box.write("src/Pay.java", PAY.replace("= total /", "=\n total\n /"));
        scriptFinding();

        assertThat(states(review(""))).containsExactly("2 confirmed open");
    }

    @Test
    void aDismissalHoldsInAnotherWorktreeButNotForTheSameLineAmongOthers() throws Exception {
        repository.commitAll();
        review("");
        box.run("review --dismiss 2 Fine").ok();
        repository.git("worktree add -q -b copy ../copy");
        assertThat(box.run(box.home.resolve("copy"), new byte[0], AGAIN).ok()).contains("dismissed] Fine");

        repository.git("switch -q -c other main");
        box.write("src/Pay.java", "count = 0;\nint share = total / count;\nsend(share);\n");

        assertThat(states(review(""))).containsExactly("2 confirmed new");
    }

    @Test
    void aFaultThatSurvivesARewriteOfItsLineIsStillOpen() throws IOException {
        List<String> ids = review("").list("findings", finding -> finding.string("id"));
        box.write("src/Pay.java", PAY.replace("int share", "long share"));

        JsonObject second = review("");

        assertThat(second.list("findings", finding -> finding.string("id"))).isEqualTo(ids);
        assertThat(states(second)).containsExactly("2 confirmed open");
        assertThat(fixed(second)).isEmpty();
    }

    @Test
    void ofTwoEqualLinesAFindingKeepsToItsOwn() throws IOException {
        String other =
                "void refund() {\n    log(order);\n    int share = total / count;\n    send(share);\n    close();\n}\n";
        box.write("src/Pay.java", PAY + "\n".repeat(5) + other);
        review("");
        box.write("src/Pay.java", PAY.replace("/ count", "/ 2") + "\n".repeat(5) + other);
        scriptFinding();

        assertThat(fixed(review(""))).containsExactly("Division by zero");
    }

    @Test
    void aDismissalLastsWithItsReasonUntilItsCodeChangesAndCanBeUndone() throws Exception {
        review("");
        assertThat(box.run("review --dismiss 2", "Never empty").ok()).contains("Division by zero");
        box.write("src/Pay.java", "// moved\n" + PAY);

        for (String flags : List.of("", "--fresh", "--focus speed", "src/Pay.java")) {
            assertThat(box.run(AGAIN + "--fail-on low " + flags).ok())
                    .startsWith("src/Pay.java:3: high: Division by zero [#2, dismissed] Never empty\n\n");
        }
        assertThat(box.run(AGAIN + "--format markdown").ok())
                .contains("dismissed\\] Never empty")
                .doesNotContain("Because.");

        assertThat(box.run("review --restore 2").ok()).contains("\"Division by zero\", stands again");
        assertThat(states(review("--fresh"))).containsExactly("3 confirmed open");

        assertThat(box.run("review --dismiss 2 Again").ok()).containsPattern("roomyx review --log r-\\w+ --restore 2");
        box.write("src/Pay.java", PAY.replace("int share", "long share"));
        assertThat(states(review(""))).containsExactly("2 confirmed new");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--fresh",
                "--focus speed",
                "--seat design=openai:other",
                "--context ../rules.txt",
                "--no-lookups"
            })
    void otherTermsMeanANewReading(String flags) throws IOException {
        box.write("../rules.txt", "No floats.");
        review("");
        scriptFinding();

        JsonObject second = review(flags);

        assertThat(model.requests).hasSize(3);
        assertThat(states(second)).isEmpty();
        assertThat(fixed(second)).as("its code is still there").isEmpty();
    }

    @Test
    void otherRulesInTheBaseMeanANewReading() throws Exception {
        review("");
        box.write("REVIEW.md", "No floats.");
        repository.git("add REVIEW.md");
        repository.git("commit -q -m rules");
        repository.git("branch -f main");

        review("");

        assertThat(model.requests).hasSize(5);
    }

    @Test
    void aLogThatComesWithTheBranchIsNoMemory() throws Exception {
        box.run(REVIEW).ok();
        box.run("review --dismiss 2 Fine").ok();
        repository.git("add -f r.jsonl");

        assertThat(states(review("src/Pay.java"))).containsExactly("2 confirmed new");
    }

    @Test
    void aDismissedKeyCountsAgainWhenAnotherTakesItsPlace() throws IOException {
        scriptFinding();
        box.write("src/Key.java", "String key = \"AKIA" + "Q3EGRT5NWY7HZX2B\";\n");
        review("");
        box.run("review --dismiss 2 Sample").ok();
        assertThat(states(review("--fresh"))).containsExactly("1 dismissed open");

        box.write("src/Key.java", "String key = \"AKIA" + "Z7EGRT5NWY7HZX4C\";\n");

        assertThat(states(review(""))).containsExactly("1 confirmed new");
    }

    @Test
    void aRulingNeedsAFindingAndAReason() {
        review("");

        box.run("review --dismiss 2").refused("the reason");
        box.run("review --dismiss 1 Why").refused("not a pitch");
        box.run("review --restore 2").refused("not a dismissed finding");
    }
}

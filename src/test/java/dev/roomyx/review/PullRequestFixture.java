package dev.roomyx.review;

import static java.util.stream.Collectors.joining;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;

/** A branch that changes one line of a long file, with a seat that finds a fault in that line and one far from it. */
abstract class PullRequestFixture extends ReviewFixture {
    static final String FAULTY = "int share = total / count;";
    static final String POST = "review --pr 1 --post --agent openai:fake ";

    private int machines;

    @BeforeEach
    void createBranch() throws Exception {
        writePay("int share = 0;");
        repository.commitAll();
        repository.git("switch -q -c feature");
        push(FAULTY);
        scriptFindings(
                division()
                        .put("quote", FAULTY + "\nstep(11);")
                        .put("replacement", "int share = total / max(count, 1);\nstep(11);"),
                finding("Far away", "step(25);", "low"));
    }

    void scriptFindings(JsonObject... findings) {
        script(turn -> turn.is("correctness", "find") ? Debater.say(List.of(findings)) : votes(turn, "yes"));
    }

    private void writePay(String line) throws IOException {
        box.write(
                "src/Pay.java",
                IntStream.rangeClosed(1, 40)
                        .mapToObj(row -> (row == 10 ? line : "step(" + row + ");") + "\n")
                        .collect(joining()));
    }

    void push(String line) throws Exception {
        writePay(line);
        repository.commitAll();
        repository.git("update-ref refs/pull/1/head HEAD");
    }

    /** Returns a new clone of the branch main, for which no earlier review is known. */
    Path freshClone(String url) throws Exception {
        String name = "ci" + ++machines;
        repository.git("clone -q --single-branch -b main " + url + " ../" + name);
        model.requests.clear();
        return box.home.resolve(name);
    }
}

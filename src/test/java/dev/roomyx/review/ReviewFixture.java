package dev.roomyx.review;

import dev.roomyx.debate.RunFixture;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Repository;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;

/** A repository with one untracked file, and a model on which the seats find nothing unless a test says so. */
public abstract class ReviewFixture extends RunFixture {

    protected static final String REVIEW = "review --log r.jsonl --agent openai:fake ";

    protected Repository repository;

    @BeforeEach
    void createRepository() throws Exception {
        repository = new Repository(box);
        repository.commitAll();
        box.write("src/Pay.java", "class Pay {\n    int share = total / count;\n    String sql = \"x\" + name;\n}\n");
        scriptReview(Map.of(), turn -> votes(turn, "yes"));
    }

    protected static JsonObject finding(String title, String quote, String severity) {
        return new JsonObject()
                .put("kind", "finding")
                .put("body", title + "\nBecause.")
                .put("path", "src/Pay.java")
                .put("line", 1)
                .put("quote", quote)
                .put("severity", severity);
    }

    protected static JsonObject division() {
        return finding("Division by zero", "total / count", "high");
    }

    /** A reply that the model's length limit has ended. */
    protected static FakeModel.Reply cutOff(String text) {
        JsonObject choice =
                new JsonObject().put("finish_reason", "length").put("message", new JsonObject().put("content", text));
        return new FakeModel.Verbatim(
                200, Map.of(), new JsonObject().put("choices", List.of(choice)).toString());
    }

    protected static FakeModel.Reply votes(Debater turn, String vote) {
        return turn.each("vote", message -> message.put("vote", vote));
    }

    protected void scriptReview(
            Map<String, List<JsonObject>> findingsBySeat, Function<Debater, FakeModel.Reply> verify) {
        script(turn -> switch (turn.phase()) {
            case "find" -> Debater.say(findingsBySeat.getOrDefault(turn.seat(), List.of()));
            case "verify" -> verify.apply(turn);
            default -> turn.scoring(0);
        });
    }

    /** Each finding of the log as "title status". */
    protected List<String> findings() {
        return box.run("room answer r.jsonl --json")
                .json()
                .list("findings", finding -> finding.string("title") + " " + finding.string("status"));
    }
}

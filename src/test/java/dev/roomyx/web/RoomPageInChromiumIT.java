package dev.roomyx.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs the scenarios of a room's page, in {@code src/test/interop/web}. The model fails while the project has
 * a file {@code fail}, which holds the status with which it fails, followed by a seat if only that one does.
 */
@Tag("interop")
class RoomPageInChromiumIT extends ChromiumFixture {
    private static final Pattern PLANTED_FAULT = Pattern.compile("(\\w+)Fault\\(\\)");

    RoomPageInChromiumIT() {
        super(Duration.ofMinutes(3));
    }

    @Override
    protected FakeModel.Reply replyTo(Debater turn) {
        Path fail = box.dir.resolve("fail");
        List<String> failure = Files.exists(fail) ? Sandbox.words(Utf8.read(fail, 1)) : List.of();
        if (failure.size() == 1 || failure.contains(turn.seat())) {
            return new FakeModel.Fail(Integer.parseInt(failure.get(0)));
        }
        if (turn.phase().equals("find")) {
            return turn.seat().equals("correctness") ? findingsIn(turn.prompt()) : Debater.pass();
        }
        return ScriptedDebate.replyTo(turn);
    }

    private static FakeModel.Reply findingsIn(String prompt) {
        return Debater.say(PLANTED_FAULT
                .matcher(prompt)
                .results()
                .map(fault -> fault.group(1))
                .distinct()
                .map(name -> new JsonObject()
                        .put("kind", "finding")
                        .put("path", name + ".java")
                        .put("line", 1)
                        .put("quote", name + "Fault()")
                        .put("severity", "high")
                        .put("body", name + " fails\nIt throws when the list is empty."))
                .toList());
    }

    @Test
    void theAnswerComesFirstAndStaysTrueWhenItIsSteered() throws Exception {
        run("answer");

        assertThat(model.requests)
                .filteredOn(request -> request.all().contains("And for the nightly reports?"))
                .isNotEmpty()
                .allMatch(request -> request.all().contains("An earlier room was asked this"));
    }

    @Test
    void aRunThatFailsSaysWhyAndIsTriedAgain() throws Exception {
        run("failures");
    }

    @Test
    void aSecondReviewShowsWhatIsNewOpenFixedAndUnread() throws Exception {
        run("findings");
    }
}

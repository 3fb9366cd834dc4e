package dev.roomyx.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the scenarios of a room's page, in {@code src/test/interop/web}. They steer the model with files in the project: it waits
 * while {@code hold} exists, and {@code fail} holds the status with which it fails, followed by a seat if only that one does.
 */
@Tag("interop")
class RoomPageInChromiumIT {
    private static final Pattern PLANTED_FAULT = Pattern.compile("(\\w+)Fault\\(\\)");

    private Sandbox box;
    private Programs programs;
    private FakeModel model;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        programs = new Programs(box);
        model = new FakeModel(request -> replyTo(Debater.of(request)));
        programs.environment.putAll(Map.of(
                "OPENAI_BASE_URL", model.url(),
                "OPENAI_API_KEY", AgentClis.KEY,
                "SCREENSHOTS", System.getProperty("screenshots", "")));
        box.write(".roomyx/config.json", "{\"rooms\": {\"agents\": [\"openai:scripted\"]}}");
    }

    private FakeModel.Reply replyTo(Debater turn) {
        while (Files.exists(box.dir.resolve("hold"))) {
            Sleeper.millis(50);
        }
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

    @AfterEach
    void tearDown() {
        box.workspace()
                .registry()
                .entries()
                .forEach(entry -> ProcessHandle.of(entry.pid()).ifPresent(ProcessHandle::destroyForcibly));
        model.close();
    }

    private void run(String scenario) throws Exception {
        programs.script("web/" + scenario + ".mjs", programs.launcher().toString())
                .finish(Duration.ofMinutes(3))
                .ok();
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

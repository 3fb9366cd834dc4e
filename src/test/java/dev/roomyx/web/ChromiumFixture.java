package dev.roomyx.web;

import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A project with a scripted model, in which a scenario of {@code src/test/interop/web} drives Chromium. The model waits while the
 * project has a file {@code hold}. With {@code -Dscreenshots=<folder>}, the scenarios save a picture of each page there.
 */
abstract class ChromiumFixture {

    protected Sandbox box;
    protected Programs programs;
    protected FakeModel model;
    private final Duration timeLimit;

    /** Gives each scenario this long. */
    ChromiumFixture(Duration timeLimit) {
        this.timeLimit = timeLimit;
    }

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        programs = new Programs(box);
        model = new FakeModel(request -> {
            while (Files.exists(box.dir.resolve("hold"))) {
                Sleeper.millis(50);
            }
            return replyTo(Debater.of(request));
        });
        programs.environment.putAll(Map.of(
                "OPENAI_BASE_URL", model.url(),
                "OPENAI_API_KEY", AgentClis.KEY,
                "SCREENSHOTS", System.getProperty("screenshots", "")));
        box.write(".roomyx/config.json", "{\"rooms\": {\"agents\": [\"openai:scripted\"]}}");
    }

    protected FakeModel.Reply replyTo(Debater turn) {
        return ScriptedDebate.replyTo(turn);
    }

    @AfterEach
    void tearDown() {
        box.workspace()
                .registry()
                .entries()
                .forEach(entry -> ProcessHandle.of(entry.pid()).ifPresent(ProcessHandle::destroyForcibly));
        model.close();
    }

    protected void run(String scenario) throws Exception {
        programs.script("web/" + scenario + ".mjs", programs.launcher().toString())
                .finish(timeLimit)
                .ok();
    }
}

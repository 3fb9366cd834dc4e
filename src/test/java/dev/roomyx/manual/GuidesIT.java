package dev.roomyx.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows each guide from top to bottom as a reader would, against the built jar, so that a guide cannot go stale.
 * {@link GuideCommand} says how a page writes its commands, and {@link ShownOutput} how their output is compared.
 */
class GuidesIT {
    /** Most of a page's time goes into starting JVMs, so two pages are followed at once. */
    private final ExecutorService readers = Executors.newFixedThreadPool(2);

    @AfterEach
    void stopReading() {
        readers.shutdownNow();
    }

    @TestFactory
    List<DynamicTest> everyCommandDoesWhatItsPageShows(@TempDir Path root) throws Exception {
        Path launcher = new Programs(new Sandbox(root)).launcher();
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : ManualPages.guides()) {
            List<GuideCommand> commands = GuideCommand.readAll(page).stream()
                    .filter(GuideCommand::isRun)
                    .toList();
            if (!commands.isEmpty()) {
                Path scratch = root.resolve(page.getFileName());
                Future<?> reading = readers.submit(() -> {
                    follow(commands, Files.createDirectory(scratch), launcher);
                    return null;
                });
                tests.add(dynamicTest(page.toString(), reading::get));
            }
        }
        assertThat(tests).extracting(DynamicTest::getDisplayName).contains("README.md", "docs/asking.md");
        return tests;
    }

    private static void follow(List<GuideCommand> commands, Path scratch, Path launcher) throws Exception {
        try (FakeModel model = new FakeModel(new ScriptedSeats()::reply);
                ReaderTerminal terminal = new ReaderTerminal(scratch, launcher, model)) {
            for (GuideCommand command : commands) {
                terminal.follow(command);
            }
        }
    }
}

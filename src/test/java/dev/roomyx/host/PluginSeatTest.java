package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which directory the agent of a plugin is given when it takes a seat. */
class PluginSeatTest {
    /** The names in the agent's directory, as they were during each turn. */
    private final List<List<String>> listings = new CopyOnWriteArrayList<>();

    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.write("AGENTS.md", "project rules");
        box.write(
                "../.roomyx/host/config.json", "{\"agents\": [{\"id\": \"mine\", \"provider\": \"plugin:scripted\"}]}");
        ScriptedProvider.LIVES.clear();
        ScriptedProvider.answers = (life, text) -> {
            listings.add(List.of(life.briefing.directory().toFile().list()));
            return TurnResult.failed("That is enough.", TurnResult.Problem.SETUP);
        };
    }

    @AfterEach
    void tearDown() {
        ScriptedProvider.LIVES.clear();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ask Which? --agent mine", "agents --check mine"})
    void oneThatOnlyTalksGetsAnEmptyFolderWhichIsThenDeleted(String command) {
        box.run(command);
        assertThat(listings).isNotEmpty().allMatch(List::isEmpty);
        assertThat(ScriptedProvider.LIVES)
                .allSatisfy(life -> assertThat(life.briefing.directory()).doesNotExist());
    }

    @Test
    void oneThatMayReadGetsTheProject() {
        box.run("ask Which? --agent mine --allow-tools");
        assertThat(listings).isNotEmpty().allMatch(names -> names.contains("AGENTS.md"));
    }
}

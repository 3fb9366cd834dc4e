package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Outcome;
import dev.roomyx.workspace.RoomDefaults;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The panel and bounds of the home config, and how a project's lie over them. */
class PanelTest extends RunFixture {
    private static final String ASK = "ask Which? --quick --log r.jsonl";

    private Path atHome(String json) throws IOException {
        return box.write("../.roomyx/config.json", json.replace('\'', '"')).normalize();
    }

    private Path inProject(String json) throws IOException {
        return box.write(".roomyx/config.json", json.replace('\'', '"'));
    }

    @Test
    void initDoesNotHideTheUsersPanel() throws IOException {
        Path home = atHome(box.fixture("v5/home-config.json"));
        box.run("init --no-interactive").ok();

        Outcome ask = box.run(ASK);

        assertThat(ask.err())
                .contains("Seating mine and openai:priced, as " + home)
                .doesNotContain("Warning");
        assertThat(modelsAsked()).containsExactlyInAnyOrder("of-the-home", "priced");
    }

    @Test
    void aProjectWithItsOwnAgentsGetsNoneOfTheUsersSeats() throws IOException {
        atHome("{'rooms': {'agents': ['openai:user'], 'seats': {'sceptic': 'openai:users-sceptic'}}}");
        inProject("{'rooms': {'agents': ['openai:project']}}");

        assertThat(box.run(ASK).err()).contains("Seating openai:project, as .roomyx/config.json says.");
        assertThat(modelsAsked()).containsExactly("project");
    }

    @Test
    void eachAgentIsPutDownToTheFileThatNamesIt() throws IOException {
        Path home = atHome("{'rooms': {'agents': ['openai:user']}}");
        inProject("{'rooms': {'agents': [], 'seats': {'sceptic': 'openai:project'}}}");

        assertThat(box.run(ASK).err())
                .contains("Seating openai:user, as " + home, "Seating openai:project, as .roomyx/config.json");
        assertThat(modelsAsked()).containsExactlyInAnyOrder("user", "project");
    }

    @Test
    void eachBoundComesFromTheTopmostConfigThatHasIt() throws IOException {
        atHome("{'rooms': {'maxRounds': 1, 'maxCost': 0.5}}");

        RunLimits limits = RoomDefaults.read(inProject("{'rooms': {'maxRounds': 3, 'maxMinutes': 2}}"), box.home)
                .limits();

        assertThat(limits)
                .extracting(RunLimits::rounds, RunLimits::costUsd, RunLimits::time, RunLimits::tokens)
                .containsExactly(3L, 0.5, Duration.ofMinutes(2), Long.MAX_VALUE);
    }

    @Test
    void definitionsAreInPlaceInTheHomeConfigEvenFromTheHomeFolder() throws IOException {
        atHome(box.fixture("v5/home-config.json"));

        assertThat(box.run(box.home, new byte[0], ASK).err())
                .containsOnlyOnce("Seating mine")
                .doesNotContain("Warning");
    }

    @Test
    void aMisplacedPanelAndAProjectsDefinitionsEachGetAWarning() throws IOException {
        Path home = atHome("{'agents': ['codex']}");
        inProject(box.fixture("v5/home-config.json"));

        assertThat(box.run(ASK + " --agent openai:a").err())
                .contains(
                        "\"agents\" in " + home + " has no effect", "\"agents\" in .roomyx/config.json has no effect");
    }
}

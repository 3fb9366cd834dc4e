package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.testing.Outcome;
import dev.roomyx.workspace.RoomDefaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The panel and bounds of the home config, and how a project's lie over them. */
class PanelTest extends RunFixture {
    private static final String ASK = "ask Which? --quick --log r.jsonl";

    @BeforeEach
    void haveNoLocalServer() {
        box.environment.putAll(Map.of("OLLAMA_HOST", model.url(), "LMSTUDIO_BASE_URL", model.url() + "/nothing"));
    }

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

    @Test
    void aStoredPanelIsShownAndSeated() {
        Path file = box.home.resolve(".roomyx/config.json");
        assertThat(box.run("agents").ok()).contains("No panel is set");

        Outcome use = box.run("agents --use openai:a openai:b");

        assertThat(use.err()).isEqualTo("Stored the panel openai:a, openai:b in " + file + ".\n");
        assertThat(box.run("agents").ok()).endsWith("The panel is openai:a, openai:b, as " + file + " says.\n");
        box.run(ASK).ok();
        assertThat(modelsAsked()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void storingKeepsTheRestOfTheFileAndItsLinkAndMakesItPrivate() throws IOException {
        String before = "{\"mine\":[1.5,null,\"é\"],\"unset\":null,\"rooms\":{\"agents\":[\"old\"],\"maxRounds\":2}}";
        Path target = box.write("../dotfiles/roomyx.json", before);
        Path link = Files.createDirectories(box.home.resolve(".roomyx")).resolve("config.json");
        Files.createSymbolicLink(link, target);

        assertThat(box.run("agents --use codex outside").ok()).containsPattern("codex +missing");

        assertThat(link).isSymbolicLink();
        assertThat(Json.parseObject(Files.readString(target)))
                .hasToString(before.replace("\"old\"", "\"codex\",\"outside\""));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @CsvSource({
        "gpt, Unknown agent",
        "codex ollama, needs a model",
        "openai:<model>, a model's name",
        "--json, needs the agents"
    })
    void aBadRefIsRefusedBeforeAnythingIsStored(String refs, String cause) {
        box.run("agents --use " + refs).refused(cause);

        assertThat(box.home.resolve(".roomyx")).doesNotExist();
    }

    @Test
    void anInvalidConfigIsLeftAsItIs() throws IOException {
        Path home = atHome("{'rooms': {'maxRound': 1}}");

        box.run("agents --use codex").refused("maxRound");

        assertThat(home).content().doesNotContain("codex");
    }

    @Test
    void storingSaysWhatOverridesThePanelHere() throws IOException {
        inProject("{'rooms': {'agents': ['openai:project'], 'seats': {'sceptic': 'codex'}}}");

        assertThat(box.run("agents --use openai:a").err())
                .contains("overrides it here", "openai:project, as .roomyx/config.json says", "sceptic=codex");
    }
}

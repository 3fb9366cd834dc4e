package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A config's entry that could have no effect is not passed over in silence. */
class ConfigMistakesTest extends RunFixture {
    private static final String ASK = "ask Which? --quick --log r.jsonl";

    private void atHome(String json) throws IOException {
        box.write("../.roomyx/config.json", json.replace('\'', '"'));
    }

    private void withSeat(String id) throws IOException {
        atHome("{'rooms': {'agents': ['openai:all'], 'seats': {'" + id + "': 'openai:one'}}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'provider': 'builtin:codex'}                                       | "id"
        {'name': 'mine', 'provider': 'builtin:codex'}                       | "id"
        {'id': '', 'provider': 'builtin:codex'}                             | "id"
        {'id': 7, 'provider': 'builtin:codex'}                              | "id"
        {'id': 'claud-code', 'config': {'price': {'input': 1, 'output': 2}}} | "claud-code" names none
        {'id': 'ollama', 'config': {'price': {'input': 1, 'output': 2}}}    | "ollama" names none
        {'id': 'a', 'provider': 'builtin:codex'}, {'id': 'a', 'provider': 'builtin:ollama'} | agents[0] has the id "a" already
        """)
    void anAgentThatNoRefReachesIsRefused(String entries, String cause) throws IOException {
        atHome("{'agents': [" + entries + "]}");

        box.run("agents").refused("agents[", "config.json cannot be used", cause);
        box.run(ASK + " --agent openai:all").refused("config.json cannot be used", cause);
        assertThat(modelsAsked()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"skeptic", "Sceptic", "scpetic"})
    void aMisspeltSeatIsRefusedBeforeAnyCall(String id) throws IOException {
        withSeat(id);

        box.run(ASK).refused("config.json names \"" + id + "\"", "Did you mean sceptic?");
        assertThat(modelsAsked()).isEmpty();
        assertThat(box.dir.resolve("r.jsonl")).doesNotExist();
    }

    @Test
    void theSameIdIsRightForARosterThatHasIt() throws IOException {
        withSeat("skeptic");

        assertThat(box.run(ASK + " --roster builder,skeptic").err()).doesNotContain("Warning");
        assertThat(modelsAsked()).containsExactlyInAnyOrder("all", "one");
    }

    @Test
    void aSeatOfSomeOtherRosterIsNamed() throws IOException {
        withSeat("lawyer");

        assertThat(box.run(ASK).err()).contains("names \"lawyer\"", "That entry is not used.");
        assertThat(modelsAsked()).containsExactly("all");
    }

    @Test
    void aReviewsSeatIsNoMistakeInAQuestion() throws IOException {
        withSeat("security");

        assertThat(box.run(ASK).err()).doesNotContain("security");
        assertThat(modelsAsked()).containsExactly("all");
    }
}

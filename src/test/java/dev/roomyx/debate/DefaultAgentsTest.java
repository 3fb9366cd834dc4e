package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is seated when neither a flag nor a config names an agent. */
class DefaultAgentsTest extends RunFixture {
    private static final String ASK = "ask Which? --quick --log r.jsonl";

    @BeforeEach
    void haveNoAgent() {
        box.environment.clear();
        box.environment.putAll(Map.of("OLLAMA_HOST", model.url(), "LMSTUDIO_BASE_URL", model.url() + "/nothing"));
    }

    private void haveAServerAndADeepSeekKey(int statusOfTheList, String list) {
        model.modelList = new FakeModel.Verbatim(statusOfTheList, Map.of(), list);
        box.environment.putAll(Map.of("OPENAI_BASE_URL", model.url(), "OPENAI_API_KEY", AgentClis.KEY));
        box.environment.putAll(Map.of("DEEPSEEK_BASE_URL", model.url() + "/v1", "DEEPSEEK_API_KEY", "dummy"));
    }

    @ParameterizedTest
    @CsvSource({
        "DEEPSEEK_API_KEY, DEEPSEEK_BASE_URL, deepseek, deepseek-flash",
        "OPENROUTER_API_KEY, OPENROUTER_BASE_URL, openrouter, openrouter/auto",
        "UNUSED, LMSTUDIO_BASE_URL, lmstudio, listed"
    })
    void aServiceThatIsReadyIsSeated(String keyVariable, String urlVariable, String service, String chosen) {
        box.environment.putAll(Map.of(keyVariable, "dummy", urlVariable, model.url() + "/v1"));

        assertThat(box.run("agents").ok()).containsPattern(service + ":<model> +ready +" + chosen);
        assertThat(box.run(ASK).err()).contains("Seating " + service + ":" + chosen + ".");
        assertThat(modelsAsked()).containsExactly(chosen);
    }

    @Test
    void anOpenAiKeyIsEnough() {
        box.environment.put("OPENAI_API_KEY", "dummy");
        AgentRuntimeResolver agents =
                AgentRuntimeResolver.of(box.home, new Surroundings(box.environment, process -> {}));
        assertThat(agents.findAvailable()).containsExactly("openai:gpt-4o-mini");

        box.environment.put("OPENAI_MODEL", "named");
        assertThat(agents.findAvailable()).containsExactly("openai:named");
    }

    @Test
    void runSeatsTheFirstAgentOfOnesOwnThatIsReadyBeforeAService() throws IOException {
        box.environment.putAll(Map.of("DEEPSEEK_BASE_URL", model.url() + "/v1", "DEEPSEEK_API_KEY", "dummy"));
        box.write("../.roomyx/config.json", """
                {"agents": [{"id": "uninstalled", "provider": "builtin:codex"},
                  {"id": "mine", "provider": "builtin:openai", "config": {"model": "own", "base_url": "%s"}}]}
                """.formatted(model.url()));

        assertThat(box.run("run r.jsonl --goal Choose").err()).contains("Seating mine");
        assertThat(modelsAsked()).containsExactly("own");
    }

    @Test
    void withNoAgentTheErrorSaysHowToGetOne() {
        box.run("run r.jsonl --goal Choose").refused("No agent is ready", "npm install -g");

        assertThat(box.log()).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        401 | {"error": {"message": "Incorrect API key"}} | Check the key in OPENAI_API_KEY
        500 | {"error": {"message": "on fire"}}           | on fire
        200 | {"data": [{"id": "text-embedding-3"}]}      | lists no chat model
        """)
    void aServerThatCannotListAModelStopsTheCommand(int status, String body, String cause) {
        haveAServerAndADeepSeekKey(status, body);

        box.run(ASK).refused(cause);

        assertThat(box.run("agents").ok()).containsPattern("openai:<model> +missing .*" + cause);
        assertThat(box.log()).doesNotExist();
        assertThat(model.requests).isEmpty();
    }

    @Test
    void aServerThatIsDownStopsTheCommand() {
        haveAServerAndADeepSeekKey(200, "{}");
        model.close();

        box.run(ASK).refused("cannot connect", "OPENAI_BASE_URL");

        assertThat(box.log()).doesNotExist();
    }

    @Test
    void aLocalServiceThatWantsAKeySaysSo() {
        model.modelList = new FakeModel.Verbatim(401, Map.of(), "{}");
        box.environment.put("LMSTUDIO_BASE_URL", model.url());

        box.run(ASK).refused("lmstudio: HTTP 401", "Set LM_API_TOKEN");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 404})
    void aServerWithoutAListIsSeatedOnlyIfItAnswers(int status) {
        haveAServerAndADeepSeekKey(status, "<html></html>");
        model.script = request -> new FakeModel.Fail(401);

        box.run(ASK).refused("OPENAI_MODEL", "Check the key in OPENAI_API_KEY");
        assertThat(box.log()).doesNotExist();

        model.script = request -> request.prompt().equals("Say OK.")
                ? new FakeModel.Say("OK")
                : Debater.of(request).scoring(90);
        assertThat(box.run(ASK).err()).contains("Seating openai:default.");
        assertThat(box.log()).exists();
    }
}

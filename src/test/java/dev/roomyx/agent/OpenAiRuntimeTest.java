package dev.roomyx.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.openai.OpenAiProvider;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.FakeModel;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class OpenAiRuntimeTest extends AgentRuntimeContract {
    @Override
    protected AgentRuntime create(Supplier<Surroundings> surroundings) {
        environment.putAll(Map.of("OPENAI_BASE_URL", model.url() + "/v1/", "OPENAI_API_KEY", AgentClis.KEY));
        return new OpenAiProvider().create(new JsonObject().put("model", "qwen3:8b"), surroundings.get());
    }

    @Test
    void aRateLimitSaysHowLongToWaitAndTheKeyItEchoesIsHidden() {
        model.script = request -> new FakeModel.Fail(429, "too fast for " + request.authorization());
        TurnResult result = open(briefing(Briefing.Access.TALK)).submit("hello").join();
        assertThat(result.retryAfter()).isEqualTo(Duration.ofSeconds(1));
        assertThat(result.text()).contains("HTTP 429", "too fast for Bearer [hidden]");
        assertThat(last().body().string("model")).isEqualTo("qwen3:8b");
    }

    @Test
    void anEndpointWithoutStructuredOutputIsAskedWithoutIt() {
        model.script = request -> request.body().has("response_format")
                ? new FakeModel.Fail(400, "response_format is not supported")
                : new FakeModel.Say("{}");
        assertThat(open(briefing(Briefing.Access.TALK).replyingIn(new JsonObject()))
                        .submit("hello")
                        .join()
                        .text())
                .isEqualTo("{}");
    }
}

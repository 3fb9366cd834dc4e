package dev.roomyx.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.json.Json;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.FakeModel.Say;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lowest releases that roomyx accepts do work, and older ones are refused before they start. */
class CliReleasesIT extends CliReleaseFixture {
    private static final String TWO_VOTES = """
        {"type":"object","additionalProperties":false,"required":["messages"],"properties":{"messages":
          {"type":"array","minItems":2,"maxItems":2,"items":{"type":"object","additionalProperties":false,
            "required":["kind","in_reply_to","body","score","vote"],"properties":{
              "kind":{"type":"string","enum":["vote"]},"in_reply_to":{"type":"integer","enum":[1,3]},
              "body":{"type":"string","minLength":1},"score":{"type":"number","minimum":0,"maximum":100},
              "vote":{"type":"null"}}}}}}""";

    @ParameterizedTest
    @ValueSource(strings = {"claude-code-2.1.169", "claude-code-2.1.220", "claude-code", "codex-0.145.0", "codex"})
    void aSeatAnswersInASchemaThatIsNarrowedToItsTurn(String release) throws IOException {
        String vote = "{\"kind\":\"vote\",\"in_reply_to\":%d,\"body\":\"why\",\"score\":70,\"vote\":null}";
        String votes = "{\"messages\":[" + vote.formatted(1) + "," + vote.formatted(3) + "]}";
        model.script = request -> new Say(votes);
        TurnResult result = open(release, seat().replyingIn(Json.parseObject(TWO_VOTES)))
                .submit("vote")
                .join();
        assertThat(result.text()).isEqualTo(votes);
        assertThat(model.requests.get(0).all())
                .contains("\"minItems\":2", "\"enum\":[1,3]", "\"vote\":{\"type\":\"null\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code-2.1.259", "codex-0.151.0"})
    void aHostedAgentResumes(String release) throws IOException {
        Conversation first = open(release, hosted());
        first.submit("remember this").join();
        first.close();
        assertThat(open(release, hosted().resuming(first.id()))
                        .submit("go on")
                        .join()
                        .text())
                .isEqualTo("fine");
        assertThat(lastRequest()).contains("remember this");
    }

    @Test
    void aCodexThatCannotResumeIsRefusedByTheHost() {
        assertThatThrownBy(() -> open("codex-0.145.0", hosted()))
                .isInstanceOf(AgentSetupException.class)
                .hasMessageContainingAll("Codex 0.145.0", "needs 0.151.0", "npm install -g @openai/codex");
    }

    @Test
    void aClaudeCodeThatCannotResumeIsRefusedByTheHostAndItsDoctor() throws IOException {
        String[] expected = {"Claude Code 2.1.220", "too old for the host", "needs 2.1.259", "claude update"};
        assertThatThrownBy(() -> open("claude-code-2.1.220", hosted()))
                .isInstanceOf(AgentSetupException.class)
                .hasMessageContainingAll(expected);

        box.environment.putAll(environment);
        box.write("../.roomyx/host/config.json", """
            {"agents": [{"id": "main", "provider": "builtin:claude-code", "config": {"bin": "%s"}}],
             "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main"}]}""".formatted(AgentClis.program("claude-code-2.1.220")));
        Outcome doctor = box.run("host doctor");
        assertThat(doctor.out()).contains("fail  Agent main").contains(expected);
        assertThat(doctor.code()).isEqualTo(1);
    }
}

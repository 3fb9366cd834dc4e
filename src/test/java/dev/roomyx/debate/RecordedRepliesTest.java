package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.roomyx.agent.AgentProvider;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.openai.OllamaProvider;
import dev.roomyx.agent.openai.OpenAiProvider;
import dev.roomyx.debate.reply.CheckedReply;
import dev.roomyx.debate.reply.MessageRules;
import dev.roomyx.debate.reply.ReplyReader;
import dev.roomyx.debate.reply.ReplyRules;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Threshold;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays whole responses that the real Ollama and llama.cpp gave in debates on SmolLM2, through the real runtimes. */
class RecordedRepliesTest {
    static Stream<Named<JsonObject>> recordings() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/fixtures/recorded-replies.jsonl")).stream()
                .map(Json::parseObject)
                .map(json -> Named.of(json.string("server") + " " + json.string("phase"), json));
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void aRecordedReplyIsUsableAtTheFirstTry(JsonObject recording, @TempDir Path directory) throws Exception {
        List<Long> subjects = recording.items("candidates", Number.class).stream()
                .map(Number::longValue)
                .toList();
        ReplyRules rules = switch (recording.string("phase")) {
            case "pitch" -> MessageRules.forPitch(List.of());
            case "challenge" -> MessageRules.forChallenges(subjects);
            case "answer" -> MessageRules.forAnswers(subjects);
            case "score" -> MessageRules.forScores(subjects, new Threshold(60, 80, null));
            default -> MessageRules.forVotes(subjects);
        };
        TurnResult result = replay(recording, directory);
        CheckedReply reply = new ReplyReader(rules).read(result.text());

        assertThat(result.status()).isEqualTo(TurnResult.Status.COMPLETED);
        assertThat(result.usage().total()).isPositive();
        assertThat(reply.fault()).isNull();
        assertThat(reply.messages())
                .extracting(SeatMessage::body)
                .hasSameElementsAs(Json.parseObject(result.text()).list("messages", message -> message.string("body")));
    }

    private static TurnResult replay(JsonObject recording, Path directory) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext(recording.string("path"), exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(Json.toBytes(recording.object("response")));
            }
        });
        server.start();
        AgentProvider provider =
                recording.string("server").equals("ollama") ? new OllamaProvider() : new OpenAiProvider();
        JsonObject config = new JsonObject()
                .put("model", "m")
                .put(
                        "base_url",
                        "http://127.0.0.1:" + server.getAddress().getPort()
                                + (provider instanceof OpenAiProvider ? "/v1" : ""));
        try (Conversation conversation = provider.create(config, new Surroundings(Map.of(), process -> {}))
                .open(Briefing.of("", directory, Briefing.Access.TALK), event -> {})) {
            return conversation.submit("the turn").get();
        } finally {
            server.stop(0);
        }
    }
}

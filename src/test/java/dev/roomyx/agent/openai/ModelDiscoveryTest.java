package dev.roomyx.agent.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ModelDiscoveryTest {

    private HttpServer server;
    private String address;

    @BeforeEach
    void startServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
        address = "127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    private void serve(String path, String json) {
        server.createContext(path, exchange -> {
            byte[] body = json.getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
    }

    @Test
    void ollamasFirstChatModelIsTaken() {
        serve("/api/tags", "{\"models\": [{\"name\": \"nomic-embed-text:latest\"}, {\"name\": \"qwen3:8b\"}]}");

        assertThat(new ModelDiscovery(Map.of("OLLAMA_HOST", address)).ofOllama())
                .isEqualTo("qwen3:8b");
    }

    @Test
    void aModelThatRunsInACloudIsNeverTaken() {
        serve("/api/tags", """
                {"models": [{"name": "mine:latest", "remote_host": "https://cloud.invalid"}, {"name": "qwen3:8b"}]}""");
        serve("/v1/models", "{\"data\": [{\"id\": \"gpt-oss:120b-cloud\"}, {\"id\": \"glm:cloud\"}]}");

        assertThat(new ModelDiscovery(Map.of("OLLAMA_HOST", address)).ofOllama())
                .isEqualTo("qwen3:8b");
        assertThatThrownBy(new ModelDiscovery(Map.of("OPENAI_BASE_URL", address))::ofOpenAi)
                .hasMessageContainingAll("only models that run in a cloud", "the agent ollama:gpt-oss:120b-cloud");
    }

    @Test
    void anOllamaWithoutChatModelsOffersNothing() {
        serve("/api/tags", "{\"models\": [{\"name\": \"all-minilm:latest\"}]}");

        assertThat(new ModelDiscovery(Map.of("OLLAMA_HOST", address)).ofOllama())
                .isNull();
    }

    @Test
    void aServersFirstChatModelIsTakenUnlessOneIsNamed() {
        serve("/v1/models", "{\"data\": [{\"id\": \"text-embedding-3\"}, {\"id\": \"small\"}]}");

        assertThat(new ModelDiscovery(Map.of("OPENAI_BASE_URL", address)).ofOpenAi())
                .isEqualTo("small");
        assertThat(new ModelDiscovery(Map.of("OPENAI_BASE_URL", address, "OPENAI_MODEL", "big")).ofOpenAi())
                .isEqualTo("big");
    }

    @Test
    void nothingIsGuessedFromALargeCatalogue() {
        serve(
                "/v1/models",
                IntStream.range(0, 21)
                        .mapToObj(number -> "{\"id\": \"m" + number + "\"}")
                        .collect(joining(",", "{\"data\": [", "]}")));

        assertThatThrownBy(new ModelDiscovery(Map.of("OPENAI_BASE_URL", address))::ofOpenAi)
                .hasMessageContaining("has 21 models");
    }
}

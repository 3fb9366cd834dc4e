package dev.roomyx.agent.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.TurnResult.Problem;
import dev.roomyx.agent.TurnResult.Status;
import dev.roomyx.json.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connections that fail, that are given up, and that go through a proxy. */
class ChatConnectionTest extends ChatFixture {
    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 8, InetAddress.getByName("127.0.0.1"));
    }

    @Test
    void aRefusedConnectionIsASettingOnlyIfTheServerNeverAnswered() {
        AgentRuntime used = openAi();
        AgentRuntime unused = openAi();
        script = request -> new Answer(200, FINE.body(), Map.of("Connection", "close"));
        ask(used);
        server.stop(0);
        assertThat(ask(used).problem()).isEqualTo(Problem.UNAVAILABLE);
        TurnResult result = ask(unused);
        assertThat(result.problem()).isEqualTo(Problem.SETUP);
        assertThat(result.text())
                .endsWith("/v1/chat/completions: cannot connect. Start the server, or correct base_url.");
    }

    @Test
    void anUnknownHostAndASilentOneAreSettings() {
        URI url = URI.create("https://a.test/");
        FailureReporter reporter =
                new FailureReporter(new Endpoint(List.of(url), "", new SetupAdvice("X", "Start it.", "", "")), null);
        IOException unknown = new ConnectException();
        unknown.initCause(new UnresolvedAddressException());
        assertThat(List.of(unknown, new HttpConnectTimeoutException("late")))
                .map(failure -> reporter.noAnswer(url, failure, false))
                .allMatch(result -> result.problem() == Problem.SETUP)
                .satisfiesExactly(
                        first -> assertThat(first.text()).contains("the host is unknown"),
                        second -> assertThat(second.text()).contains("within 5 s. Start it.", "begin X with http://"));
    }

    @Test
    void httpsToAPlainServerIsASetting() throws IOException {
        try (ServerSocket plain = listen();
                Conversation conversation = create(new OpenAiProvider(), "https://127.0.0.1:" + plain.getLocalPort())
                        .open(briefing(), event -> {})) {
            CompletableFuture<TurnResult> turn = conversation.submit("hello");
            try (Socket socket = plain.accept()) {
                socket.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
                assertThat(turn.join().problem()).isEqualTo(Problem.SETUP);
                assertThat(turn.join().text()).contains("TLS failed", "http://");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{"})
    void anInterruptClosesTheConnection(String sentSoFar) throws IOException {
        try (ServerSocket slow = listen();
                Conversation conversation = create(new OpenAiProvider(), "127.0.0.1:" + slow.getLocalPort())
                        .open(briefing(), event -> {})) {
            CompletableFuture<TurnResult> turn = conversation.submit("hello");
            try (Socket socket = slow.accept()) {
                socket.setSoTimeout(30_000);
                await().until(() -> socket.getInputStream().available() > 0);
                socket.getOutputStream().write(sentSoFar.getBytes(UTF_8));
                conversation.interrupt();
                assertThat(turn.join().status()).isEqualTo(Status.INTERRUPTED);
                try {
                    assertThat(socket.getInputStream().readAllBytes()).isNotEmpty();
                } catch (SocketException reset) {
                    // A reset closes it too. A connection left open would time out, which is another exception.
                }
            }
        }
    }

    @Test
    void anInterruptRightAfterSubmittingIsNotLost() throws IOException {
        try (ServerSocket silent = listen();
                Conversation conversation = create(new OpenAiProvider(), "127.0.0.1:" + silent.getLocalPort())
                        .open(briefing(), event -> {})) {
            for (int i = 0; i < 5; i++) {
                CompletableFuture<TurnResult> turn = conversation.submit("hello");
                conversation.interrupt();
                assertThat(turn).succeedsWithin(Duration.ofSeconds(30)).returns(Status.INTERRUPTED, TurnResult::status);
            }
        }
    }

    @Test
    void plainHttpGoesThroughTheProxyWithItsCredentialsExceptToLoopback() {
        environment.put("HTTP_PROXY", "http://ann:hush@" + address());
        AgentRuntime proxied = create(new OpenAiProvider(), "http://models.invalid/v1");
        assertThat(ask(proxied).text()).isEqualTo("fine");
        assertThat(proxied.examine()).endsWith("through the proxy " + address());
        ask(openAi());
        assertThat(requests)
                .map(request -> request.url() + " " + request.headers().getFirst("Proxy-Authorization"))
                .containsExactly(
                        "http://models.invalid/v1/chat/completions Basic YW5uOmh1c2g=", "/v1/chat/completions null");
    }

    /** In a JVM of its own, because the JDK decides once whether a tunnel may get credentials. */
    @Test
    void aTunnelGetsTheProxysCredentialsAndNotTheKey() throws IOException {
        try (ServerSocket proxy = listen()) {
            proxy.setSoTimeout(50_000);
            ProcessBuilder builder = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-cp",
                    System.getProperty("java.class.path"),
                    Caller.class.getName(),
                    "ann:hush@127.0.0.1:" + proxy.getLocalPort());
            builder.environment().clear();
            Process caller = builder.redirectErrorStream(true).start();
            try (Socket socket = proxy.accept()) {
                BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                assertThat(in.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n")))
                        .startsWith("CONNECT models.invalid:443")
                        .contains("Proxy-Authorization: Basic YW5uOmh1c2g=")
                        .doesNotContain(KEY);
                socket.getOutputStream().write("HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
                assertThat(new String(caller.getInputStream().readAllBytes(), UTF_8))
                        .contains("HTTP 407", "SETUP")
                        .doesNotContain("hush");
            } finally {
                caller.destroyForcibly();
            }
        }
    }

    /** Calls an https URL through the proxy that its argument names, and prints the result. */
    static final class Caller {
        public static void main(String[] arguments) {
            Map<String, String> variables = Map.of("HTTPS_PROXY", arguments[0], "OPENAI_API_KEY", KEY);
            JsonObject config = new JsonObject().put("model", "m").put("base_url", "https://models.invalid");
            System.out.println(ask(new OpenAiProvider().create(config, new Surroundings(variables, process -> {}))));
        }
    }

    @Test
    void theKeyTheUrlAndTheProxyMayComeFromExtraEnv() {
        environment.put("http_proxy", "not a proxy");
        JsonObject config = json("{'model':'m','turn_timeout_ms':5000,'extra_env':{'OPENAI_API_KEY':'sk-extra',"
                + "'OPENAI_BASE_URL':'http://models.invalid/v1','OLLAMA_HOST':'http://models.invalid',"
                + "'HTTP_PROXY':'" + address() + "'}}");
        Surroundings surroundings = new Surroundings(environment, process -> {});

        assertThat(ask(new OpenAiProvider().create(config, surroundings)).text())
                .isEqualTo("fine");

        assertThat(requests.get(0).url()).hasHost("models.invalid");
        assertThat(requests.get(0).headers().getFirst("Authorization")).isEqualTo("Bearer sk-extra");
        assertThat(new OllamaProvider().create(config, surroundings).examine())
                .contains("models.invalid", "through the proxy " + address());
    }
}

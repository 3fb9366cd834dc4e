package dev.roomyx.platform.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpContext;
import dev.roomyx.agent.openai.ModelDiscovery;
import dev.roomyx.mcp.client.RoomClient;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.PrivateTlsServer;
import dev.roomyx.testing.Repository;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Connects to a server whose certificate is from a private authority. One test replaces Java's own trust store. */
@Isolated
class TrustedCertificatesTest {
    private static final String GREETING = "hello over TLS";

    @TempDir
    static Path folder;

    private static PrivateTlsServer server;
    private static URI url;

    @BeforeAll
    static void serve() throws Exception {
        server = new PrivateTlsServer(folder);
        server.https.createContext("/", exchange -> {
            byte[] body = ("{\"error\": {\"message\": \"" + GREETING + "\"}}").getBytes(UTF_8);
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(418, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        url = server.url();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static Map<String, String> naming(String file) {
        return Map.of("SSL_CERT_FILE", folder.resolve(file).toString());
    }

    private static String fetchTrusting(String file) throws Exception {
        return HttpClient.newBuilder()
                .sslContext(TrustedCertificates.contextFor(url, naming(file)).orElseThrow())
                .build()
                .send(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    @Test
    void anyCertificateOfAnUntidyBundleIsTrustedAndNoOther() throws Exception {
        String bundle = "\uFEFF# Our roots\n" + Files.readString(folder.resolve("other.pem"))
                + "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n0 notes\n"
                + Files.readString(folder.resolve("ca.pem"));
        Files.writeString(folder.resolve("bundle.pem"), bundle);

        assertThat(fetchTrusting("bundle.pem")).contains(GREETING);
        assertThatThrownBy(() -> fetchTrusting("other.pem")).isInstanceOf(SSLHandshakeException.class);
    }

    @Test
    void whatJavaTrustsStaysTrusted() throws Exception {
        System.setProperty(
                "javax.net.ssl.trustStore", folder.resolve("keys.p12").toString());
        System.setProperty("javax.net.ssl.trustStorePassword", PrivateTlsServer.PASSWORD);
        try {
            assertThat(fetchTrusting("other.pem")).contains(GREETING);
        } finally {
            System.clearProperty("javax.net.ssl.trustStore");
            System.clearProperty("javax.net.ssl.trustStorePassword");
        }
    }

    @Test
    void theSystemsFileIsTrustedBesideTheVariablesAndPassedOverIfItIsOfNoUse() throws Exception {
        String property = "roomyx.launcher.certificates";
        try {
            System.setProperty(property, folder.resolve("ca.pem").toString());
            assertThat(fetchTrusting("other.pem")).contains(GREETING);

            for (String useless : List.of("keys.p12", "missing.pem")) {
                System.setProperty(property, folder.resolve(useless).toString());
                assertThat(TrustedCertificates.contextFor(url, Map.of())).isEmpty();
                assertThat(fetchTrusting("ca.pem")).contains(GREETING);
            }
        } finally {
            System.clearProperty(property);
        }
    }

    @Test
    void aFileThatCannotBeUsedIsNamedOnlyWhereItIsNeeded() throws IOException {
        Files.writeString(folder.resolve("empty.pem"), "");

        Map.of("missing.pem", "Cannot read", ".", "Cannot read", "empty.pem", "holds no certificate")
                .forEach((file, cause) -> assertThatThrownBy(() -> TrustedCertificates.contextFor(url, naming(file)))
                        .hasMessageContainingAll("SSL_CERT_FILE", file, cause));
        assertThat(TrustedCertificates.contextFor(URI.create("http://127.0.0.1"), naming("missing.pem")))
                .isEmpty();
        assertThat(TrustedCertificates.contextFor(url, Map.of("SSL_CERT_FILE", "")))
                .isEmpty();
    }

    @Test
    void aRoomsServerIsReached() {
        try (RoomClient plain = new RoomClient(url, null);
                RoomClient trusting = new RoomClient(url, null, naming("ca.pem"))) {
            assertThatThrownBy(plain::status).hasMessageContaining("set SSL_CERT_FILE");
            assertThatThrownBy(trusting::status).hasMessageContaining(GREETING);
        }
    }

    @Test
    void aForgeIsReached(@TempDir Path root) throws Exception {
        Sandbox box = new Sandbox(root);
        new Repository(box).git("remote add origin " + url + "/acme/shop.git");
        box.environment.putAll(Map.of("GITHUB_SERVER_URL", url.toString(), "GITHUB_API_URL", url.toString()));

        box.run("review --pr 1").refused("set SSL_CERT_FILE");
        box.environment.putAll(naming("ca.pem"));
        box.run("review --pr 1").refused(GREETING);
    }

    @ParameterizedTest
    @CsvSource({
        "OPENAI_BASE_URL, --agent openai:fake",
        "OPENAI_BASE_URL, ''",
        "ANTHROPIC_BASE_URL, --agent anthropic:fake"
    })
    void aQuestionIsAnsweredByAModel(String urlVariable, String flags, @TempDir Path root) throws Exception {
        Sandbox box = new Sandbox(root);
        box.environment.putAll(Map.of(urlVariable, url + "/v1", "ANTHROPIC_API_KEY", "dummy-key"));
        String ask = ("ask Why? --quick " + flags).strip();
        try (FakeModel model = new FakeModel(request -> Debater.of(request).scoring(95))) {
            model.modelList = new FakeModel.Verbatim(200, Map.of(), "{\"data\": [{\"id\": \"fake\"}]}");
            HttpContext gateway = server.gatewayTo(model);
            try {
                assertThat(box.run(ask).err()).contains("unknown authority", "set SSL_CERT_FILE");
                box.environment.putAll(naming("missing.pem"));
                box.run(ask).refused("Cannot read SSL_CERT_FILE's file");
                assertThat(model.requests).isEmpty();

                box.environment.putAll(naming("ca.pem"));
                box.run(ask).ok();
                assertThat(model.requests).isNotEmpty();
            } finally {
                server.https.removeContext(gateway);
            }
        }
    }

    @Test
    void anOllamaThatIsNotTrustedIsNotTakenForOneThatDoesNotRun() {
        ModelDiscovery discovery = new ModelDiscovery(Map.of("OLLAMA_HOST", url.toString()));

        assertThatThrownBy(discovery::ofOllama).hasMessageContaining("set SSL_CERT_FILE");
    }
}

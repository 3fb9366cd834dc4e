package dev.roomyx.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** An HTTPS server on loopback, whose EC certificate is from a private authority. */
public final class PrivateTlsServer implements AutoCloseable {
    public static final String PASSWORD = "changeit";

    public final HttpsServer https;

    private final Path folder;

    /** Writes the authority's {@code ca.pem}, an unrelated {@code other.pem} and the store {@code keys.p12} into a folder. */
    public PrivateTlsServer(Path folder) throws Exception {
        this.folder = folder;
        keytool("-genkeypair -keyalg EC -alias ca -dname CN=authority -ext bc:c");
        keytool("-genkeypair -keyalg EC -alias other -dname CN=other -ext bc:c");
        keytool("-exportcert -rfc -alias ca -file ca.pem");
        keytool("-exportcert -rfc -alias other -file other.pem");
        keytool("-genkeypair -keyalg EC -alias server -dname CN=server -signer ca -ext san=ip:127.0.0.1");
        KeyStore keys = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), PASSWORD.toCharArray());
        keys.deleteEntry("ca");
        keys.deleteEntry("other");
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(keys, PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);

        https = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        https.setHttpsConfigurator(new HttpsConfigurator(tls));
        https.start();
    }

    private void keytool(String arguments) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(Programs.JAVA).resolveSibling("keytool").toString());
        command.addAll(List.of((arguments + " -keystore keys.p12 -storepass " + PASSWORD).split(" ")));
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    public URI url() {
        return URI.create("https://127.0.0.1:" + https.getAddress().getPort());
    }

    /** Passes the requests below {@code /v1} on to a model, as a company's gateway does. */
    public HttpContext gatewayTo(FakeModel model) {
        HttpClient client = HttpClient.newHttpClient();
        return https.createContext("/v1", exchange -> {
            HttpRequest request = HttpRequest.newBuilder(URI.create(model.url() + exchange.getRequestURI()))
                    .method(
                            exchange.getRequestMethod(),
                            HttpRequest.BodyPublishers.ofByteArray(
                                    exchange.getRequestBody().readAllBytes()))
                    .build();
            HttpResponse<byte[]> response = client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                    .join();
            exchange.getResponseHeaders().put("Content-Type", response.headers().allValues("Content-Type"));
            exchange.sendResponseHeaders(response.statusCode(), 0);
            exchange.getResponseBody().write(response.body());
            exchange.close();
        });
    }

    @Override
    public void close() {
        https.stop(0);
    }
}

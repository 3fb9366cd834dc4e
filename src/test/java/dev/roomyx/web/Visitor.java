package dev.roomyx.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A browser that has followed the link, without a browser. */
final class Visitor {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    final String origin;
    final String cookie;

    Visitor(URI link) {
        this.origin = "http://" + link.getAuthority();
        this.cookie = send(HttpRequest.newBuilder(link))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";")[0];
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(origin + path)).header("Cookie", cookie);
    }

    HttpResponse<String> get(String path) {
        return send(request(path));
    }

    String page(String path) {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    String csrfToken() {
        Matcher token =
                Pattern.compile("name=\"csrf-token\" content=\"([^\"]+)\"").matcher(page("/host"));
        assertThat(token.find()).isTrue();
        return token.group(1).replace("&#x3D;", "=");
    }

    /** A form with these names and values, and with neither an origin nor a token. */
    HttpRequest.Builder form(String path, String... fields) {
        String body = IntStream.range(0, fields.length / 2)
                .mapToObj(index -> URLEncoder.encode(fields[2 * index], UTF_8) + "="
                        + URLEncoder.encode(fields[2 * index + 1], UTF_8))
                .collect(Collectors.joining("&"));
        return request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    HttpResponse<String> post(String path, String... fields) {
        return send(form(path, fields).header("Origin", origin).header("X-CSRF-TOKEN", csrfToken()));
    }

    /** Opens a stream of events, and returns its lines as they come. */
    Stream<String> events(String path) {
        return CLIENT.sendAsync(request(path).build(), HttpResponse.BodyHandlers.ofLines())
                .join()
                .body();
    }
}

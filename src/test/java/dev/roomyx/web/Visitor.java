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
public final class Visitor {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();
    private static final Pattern TOKEN = Pattern.compile("data-token=\"([^\"]+)\"");

    final String origin;
    final String token;

    public Visitor(URI link) {
        this.origin = "http://" + link.getAuthority();
        Matcher entered = TOKEN.matcher(send(HttpRequest.newBuilder(link)).body());
        assertThat(entered.find()).as("The link gives a token").isTrue();
        this.token = entered.group(1);
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(origin + path)).header("Authorization", "Bearer " + token);
    }

    /** Asks for a whole page, as the shell does. */
    HttpResponse<String> get(String path) {
        return send(request(path).header("Accept", "text/html"));
    }

    public String page(String path) {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    /** A form with these names and values. */
    HttpRequest.Builder form(String path, String... fields) {
        String body = IntStream.range(0, fields.length / 2)
                .mapToObj(index -> URLEncoder.encode(fields[2 * index], UTF_8) + "="
                        + URLEncoder.encode(fields[2 * index + 1], UTF_8))
                .collect(Collectors.joining("&"));
        return request(path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    public HttpResponse<String> post(String path, String... fields) {
        return send(form(path, fields).header("Origin", origin));
    }

    /** Opens a stream of events, and returns its lines as they come. */
    Stream<String> events(String path) {
        return CLIENT.sendAsync(request(path).build(), HttpResponse.BodyHandlers.ofLines())
                .join()
                .body();
    }
}

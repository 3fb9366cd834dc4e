package dev.roomyx.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Repository;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/**
 * GitHub's API for the pull request acme/shop#1, which is the branch {@code feature} against {@code main} of a repository on disk. As
 * GitHub does, it refuses a whole review if a comment's lines do not lie in one hunk.
 */
final class FakeGitHub implements AutoCloseable {
    static final String BOT = "github-actions[bot]";
    static final String TOKEN = "dummy-token";

    private static final String PULL = "/repos/acme/shop/pulls/1";
    private static final Pattern HUNK = Pattern.compile("(?m)^@@ \\S+ \\+(\\d+)(?:,(\\d+))? @@");

    final List<JsonObject> requests = new CopyOnWriteArrayList<>();
    final List<JsonObject> reviews = new CopyOnWriteArrayList<>();
    final List<JsonObject> inline = new CopyOnWriteArrayList<>();
    final List<JsonObject> conversation = new CopyOnWriteArrayList<>();
    volatile boolean isReadOnly;

    private final Repository origin;
    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    private final AtomicLong ids = new AtomicLong();

    private record Answer(int status, Object body) {}

    FakeGitHub(Repository origin) throws IOException {
        this.origin = origin;
        server.createContext("/", exchange -> {
            try (exchange) {
                Answer answer = answer(exchange);
                byte[] bytes = Json.toBytes(answer.body());
                exchange.sendResponseHeaders(answer.status(), bytes.length);
                exchange.getResponseBody().write(bytes);
            } catch (Exception e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    JsonObject comment(String author, String body) {
        long id = ids.incrementAndGet();
        return new JsonObject()
                .put("id", id)
                .put("user", new JsonObject().put("login", author))
                .put("body", body)
                .put("created_at", Instant.ofEpochSecond(id).toString());
    }

    private static Answer refuse(int status, String message) {
        return new Answer(status, new JsonObject().put("message", message));
    }

    private Answer answer(HttpExchange exchange) throws Exception {
        String method = exchange.getRequestMethod();
        String path = exchange.getRequestURI().getPath();
        String text = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        JsonObject body = text.isEmpty() ? null : Json.parseObject(text);
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        requests.add(new JsonObject()
                .put("method", method)
                .put("url", exchange.getRequestURI().toString())
                .put("body", body)
                .put("authorization", authorization));
        if (method.equals("GET")) {
            return read(path, exchange.getRequestURI().getQuery());
        }
        if (isReadOnly || !("token " + TOKEN).equals(authorization)) {
            return refuse(403, "Resource not accessible by integration");
        }
        if (path.equals(PULL + "/reviews")) {
            return addReview(body);
        }
        inline.stream()
                .filter(comment -> path.endsWith("/pulls/comments/" + comment.get("id")))
                .findFirst()
                .orElseThrow()
                .put("body", body.string("body"));
        return new Answer(200, body);
    }

    private Answer read(String path, String query) throws Exception {
        return switch (path) {
            case "/user" -> refuse(403, "Resource not accessible by integration");
            case PULL ->
                new Answer(
                        200,
                        new JsonObject()
                                .put("title", "Share the bill")
                                .putNullable("body", null)
                                .put("base", new JsonObject().put("sha", origin.git("rev-parse main")))
                                .put("head", new JsonObject().put("sha", origin.git("rev-parse feature"))));
            case PULL + "/reviews" -> page(reviews, query);
            case PULL + "/comments" -> page(inline, query);
            case "/repos/acme/shop/issues/1/comments" -> page(conversation, query);
            case PULL + "/files" -> page(files(), query);
            default ->
                path.endsWith("/permission")
                        ? new Answer(
                                200,
                                new JsonObject().put("permission", path.contains("/maintainer/") ? "write" : "read"))
                        : refuse(404, "Not Found");
        };
    }

    private static Answer page(List<JsonObject> all, String query) {
        long page = Long.parseLong(query.replaceFirst(".*&page=", ""));
        return new Answer(200, all.stream().skip(100 * (page - 1)).limit(100).toList());
    }

    private List<JsonObject> files() throws Exception {
        List<JsonObject> files = new ArrayList<>();
        for (String path : origin.git("diff --name-only main...feature").lines().toList()) {
            files.add(new JsonObject().put("filename", path).put("patch", patchOf(path)));
        }
        return files;
    }

    private String patchOf(String path) throws Exception {
        return origin.git("diff main...feature --", path).replaceFirst("(?s).*?(?=@@)", "");
    }

    private Answer addReview(JsonObject review) throws Exception {
        List<JsonObject> comments = review.items("comments", JsonObject.class);
        for (JsonObject comment : comments) {
            if (!liesInAHunk(comment)) {
                return refuse(422, "Line could not be resolved");
            }
        }
        if (!review.text("event").equals("COMMENT")
                || review.text("body").isEmpty()
                || review.text("body").length() > 65_536) {
            return refuse(422, "Validation Failed");
        }
        reviews.add(comment(BOT, review.string("body")));
        comments.forEach(
                comment -> inline.add(comment(BOT, comment.string("body")).putAll(comment)));
        return new Answer(200, review);
    }

    private boolean liesInAHunk(JsonObject comment) throws Exception {
        long last = comment.integer("line", 1);
        long first = comment.has("start_line") ? comment.integer("start_line", 1) : last;
        if (!comment.text("side").equals("RIGHT") || (comment.has("start_line") && first >= last)) {
            return false;
        }
        return HUNK.matcher(patchOf(comment.string("path"))).results().anyMatch(hunk -> {
            long start = Long.parseLong(hunk.group(1));
            return first >= start && last < start + Long.parseLong(requireNonNullElse(hunk.group(2), "1"));
        });
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Posts to the real Gitea, as a CI machine that keeps nothing would. */
@Tag("interop")
class GiteaIT extends PullRequestFixture {
    private static final String PULL = "/repos/dev/shop/pulls/1";

    private final Map<String, String> tokens = new HashMap<>();
    private Programs programs;
    private String url;

    /** Gitea refuses to run as root, unless it is told that this is meant. */
    private Child startGitea() throws Exception {
        int port;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        url = "http://127.0.0.1:" + port;
        box.write("../gitea/custom/conf/app.ini", """
            I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
            [server]
            HTTP_ADDR = 127.0.0.1
            HTTP_PORT = %d
            ROOT_URL = %s/
            DISABLE_SSH = true
            OFFLINE_MODE = true
            [database]
            DB_TYPE = sqlite3
            [security]
            INSTALL_LOCK = true
            [cron.update_checker]
            ENABLED = false
            """.formatted(port, url));
        programs = new Programs(box);
        programs.environment.putAll(Map.of(
                "GITEA_WORK_DIR", box.home.resolve("gitea").toString(), "USER", System.getProperty("user.name")));
        gitea("migrate").finish().ok();
        for (String user : List.of("dev", "visitor")) {
            gitea("admin user create --must-change-password=false --password dummy-password --email " + user
                            + "@example.com --username " + user)
                    .finish()
                    .ok();
            tokens.put(
                    user,
                    gitea("admin user generate-access-token --raw --scopes write:repository,write:issue,write:user -u "
                                    + user)
                            .finish()
                            .ok()
                            .strip()
                            .replaceFirst("(?s).*\n", ""));
        }
        return gitea("web");
    }

    private Child gitea(String line) throws IOException {
        return programs.start(Programs.INTEROP.resolve("forge/bin/gitea").toString(), line);
    }

    private String api(String user, String path, JsonObject body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
                .header("Authorization", "token " + tokens.get(user))
                .header("Content-Type", "application/json");
        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        (body == null ? request : request.POST(HttpRequest.BodyPublishers.ofString(body.toString())))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isLessThan(300);
        return response.body();
    }

    private List<JsonObject> list(String path) throws Exception {
        return JsonObject.listFrom(Json.parse(api("dev", path, null)), Function.identity());
    }

    private void upload() throws Exception {
        repository.git("push -q " + url.replace("//", "//dev:dummy-password@") + "/dev/shop.git main feature");
    }

    private Outcome inCi() throws Exception {
        return box.run(freshClone(url + "/dev/shop.git"), new byte[0], POST + "--fail-on high");
    }

    @Test
    void aReviewIsPostedOnceDismissedByAWriterAndMarkedAsFixed() throws Exception {
        try (Child server = startGitea()) {
            await().atMost(Duration.ofMinutes(1))
                    .failFast(() -> !server.process().isAlive())
                    .ignoreExceptions()
                    .until(() -> api("dev", "/version", null).contains("version"));
            api("dev", "/user/repos", new JsonObject().put("name", "shop"));
            upload();
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> api(
                            "dev",
                            "/repos/dev/shop/pulls",
                            new JsonObject()
                                    .put("head", "feature")
                                    .put("base", "main")
                                    .put("title", "Share the bill")));
            box.environment.putAll(Map.of("GITEA_URL", url, "GITEA_TOKEN", tokens.get("dev")));

            Outcome first = inCi();
            assertThat(first.code()).as(first.err()).isEqualTo(2);
            JsonObject review = list(PULL + "/reviews").get(0);
            String comments = PULL + "/reviews/" + review.get("id") + "/comments";
            JsonObject comment = list(comments).get(0);
            assertThat(review.string("state")).isEqualTo("COMMENT");
            assertThat(review.string("body")).contains("Far away");
            assertThat(comment.integer("position", 0)).isEqualTo(10);
            assertThat(comment.string("diff_hunk")).contains(FAULTY);

            JsonObject dismissal = new JsonObject()
                    .put(
                            "body",
                            comment.string("body").replaceFirst("(?s).*`(/roomyx dismiss \\w+)`.*", "$1 Never empty"));
            api("visitor", "/repos/dev/shop/issues/1/comments", dismissal);
            assertThat(inCi().code()).isEqualTo(2);
            assertThat(model.requests).isEmpty();
            assertThat(list(PULL + "/reviews")).hasSize(1);

            api(
                    "dev",
                    PULL + "/reviews",
                    new JsonObject()
                            .put("event", "COMMENT")
                            .put(
                                    "comments",
                                    List.of(dismissal
                                            .put("path", "src/Pay.java")
                                            .put("new_position", 10))));
            assertThat(inCi().ok()).contains("dismissed] dev: Never empty");

            push("int share = total / max(count, 1);");
            upload();
            String head = repository.git("rev-parse HEAD");
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> api("dev", "/repos/dev/shop/git/refs/pull/1/head", null)
                            .contains(head));
            scriptFindings();
            inCi().ok();
            assertThat(list(comments).get(0).string("body")).contains("**Fixed in " + head);
        }
    }
}

package dev.roomyx.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.RawHttp;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebAccessTest extends WebFixture {
    private HttpResponse<String> asStranger(String path) {
        return Visitor.send(HttpRequest.newBuilder(address(path)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/rooms/sample",
                "/rooms/sample/events",
                "/rooms/sample/export/md",
                "/new",
                "/host",
                "/mcp",
                "/%6dcp",
                "/actuator/metrics"
            })
    void withoutTheLinkNothingIsShown(String path) {
        HttpResponse<String> response = asStranger(path);

        assertThat(response.statusCode()).isEqualTo(401);
        assertThat(response.body()).doesNotContain("job queue");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/mcp/../rooms/sample",
                "/actuator/health/../../rooms/sample",
                "/assets/../rooms/sample",
                "/mcp;/../",
                "//rooms/sample"
            })
    void noSpellingOfAPathLeadsAroundTheCheck(String path) {
        assertThat(RawHttp.get(address("/"), path).status()).isBetween(400, 404);
    }

    @Test
    void theSecretIsExchangedForACookieAndLeavesTheAddress() {
        HttpResponse<String> entered = asStranger(access.link("/rooms/sample"));

        assertThat(entered.headers().firstValue("Location")).hasValue("/rooms/sample");
        assertThat(entered.headers().firstValue("Set-Cookie").orElseThrow())
                .startsWith("roomyx-" + address("/").getPort() + "=")
                .contains("HttpOnly", "SameSite=Lax");
        assertThat(asStranger(access.link("//example.org")).headers().firstValue("Location"))
                .hasValue("/");
        assertThat(asStranger("/enter?key=guess").headers().firstValue("Set-Cookie"))
                .isEmpty();
        assertThat(visitor.get("/")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'self';");
    }

    @Test
    void theLinkThatABrowserIsStartedWithWorksOnce() {
        String link = access.oneTimeLink("/");

        assertThat(asStranger(link).headers().firstValue("Set-Cookie")).isPresent();
        assertThat(asStranger(link).headers().firstValue("Set-Cookie")).isEmpty();
    }

    @Test
    void aCookieCannotBeAlteredAndExpires() {
        String prolonged = visitor.cookie.replaceFirst("=\\d", "=9");
        assertThat(Visitor.send(HttpRequest.newBuilder(address("/")).header("Cookie", prolonged))
                        .statusCode())
                .isEqualTo(401);

        box.clock.advance(Duration.ofDays(7));

        assertThat(visitor.get("/").statusCode()).isEqualTo(401);
    }

    @Test
    void aChangeNeedsTheTokenAndOurOwnOrigin() {
        String log = newRoom("guarded", "Pick");
        String token = visitor.csrfToken();
        Supplier<HttpRequest.Builder> form =
                () -> visitor.form("/rooms/guarded/commands", "kind", "constraint", "body", "cheap");

        assertThat(Stream.of(
                        form.get().header("Origin", visitor.origin),
                        form.get().header("Origin", visitor.origin).header("X-CSRF-TOKEN", token.substring(4) + "AAAA"),
                        form.get().header("X-CSRF-TOKEN", token),
                        form.get().header("X-CSRF-TOKEN", token).header("Origin", "http://127.0.0.1:1"),
                        form.get().header("X-CSRF-TOKEN", token).header("Origin", "null")))
                .map(request -> Visitor.send(request).statusCode())
                .containsOnly(403);
        assertThat(box.run("room commands " + log).ok()).doesNotContain("cheap");

        assertThat(Visitor.send(form.get().header("X-CSRF-TOKEN", token).header("Origin", visitor.origin))
                        .statusCode())
                .isEqualTo(200);
        assertThat(box.run("room commands " + log).ok()).contains("cheap");
    }

    @Test
    void mcpTakesTheProjectsTokenAndNoCookie() throws IOException {
        String token = box.read(".roomyx/rooms/token").strip();

        assertThat(RawHttp.send(
                                address("/mcp"),
                                "POST",
                                "/mcp",
                                RawHttp.request("ping", "{}"),
                                "Authorization: Bearer " + token)
                        .status())
                .isEqualTo(200);
        assertThat(RawHttp.send(
                                address("/mcp"),
                                "POST",
                                "/mcp",
                                RawHttp.request("ping", "{}"),
                                "Cookie: " + visitor.cookie)
                        .status())
                .isEqualTo(401);
    }

    @Test
    void noAddressLeadsToALogOutsideTheProject() throws IOException {
        box.run("room new ../private.jsonl --roster a:A,b:B --goal private-goal")
                .ok();
        Files.createSymbolicLink(box.dir.resolve(LOGS + "linked.jsonl"), box.home.resolve("private.jsonl"));

        for (String id : List.of(
                "linked",
                "..%2F..%2F..%2F..%2Fprivate",
                "%2E%2E",
                box.home.resolve("private").toString())) {
            assertThat(visitor.get("/rooms/" + id).statusCode()).as(id).isBetween(400, 404);
        }
        assertThat(visitor.page("/")).doesNotContain("private-goal");
    }
}

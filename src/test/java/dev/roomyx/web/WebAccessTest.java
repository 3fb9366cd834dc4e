package dev.roomyx.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.RawHttp;
import dev.roomyx.text.Resources;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebAccessTest extends WebFixture {
    private HttpResponse<String> asStranger(String path) {
        return Visitor.send(HttpRequest.newBuilder(address(path)));
    }

    /** Asks as a browser's address bar does, which sends no token. */
    private HttpResponse<String> navigateTo(String path) {
        return Visitor.send(HttpRequest.newBuilder(address(path)).header("Accept", "text/html,*/*;q=0.8"));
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
    void aNavigationGetsTheSameEmptyShellAtEveryAddress() {
        assertThat(Stream.of("/", "/rooms/sample", "/rooms/nowhere", "/rooms/sample/export/md", "/host"))
                .map(this::navigateTo)
                .allSatisfy(response -> {
                    assertThat(response.statusCode()).isEqualTo(200);
                    assertThat(response.body()).isEqualTo(Resources.text("web/shell.html"));
                    assertThat(response.headers().firstValue("Cache-Control").orElseThrow())
                            .contains("no-store");
                    assertThat(response.headers()
                                    .firstValue("Content-Security-Policy")
                                    .orElseThrow())
                            .startsWith("default-src 'self';");
                });
    }

    @Test
    void theSecretIsExchangedForATokenAndLeadsOnlyToOurOwnPages() {
        HttpResponse<String> entered = asStranger(access.link("/rooms/sample"));
        HttpResponse<String> guessed = asStranger("/enter?key=guess&to=/rooms/sample");

        assertThat(entered.body()).contains("data-token", "data-page=\"/rooms/sample\"");
        assertThat(entered.headers().firstValue("Cache-Control").orElseThrow()).contains("no-store");
        assertThat(asStranger(access.link("//example.org")).body()).contains("data-page=\"/\"");
        assertThat(guessed.body()).isEmpty();
        assertThat(guessed.headers().firstValue("Location").map(this::address)).hasValue(address("/rooms/sample"));
    }

    @Test
    void theLinkSetsNoCookieWhichABrowserWouldSendToOtherPorts() {
        assertThat(asStranger(access.link("/")).headers().allValues("Set-Cookie"))
                .isEmpty();
        assertThat(visitor.get("/").headers().allValues("Set-Cookie")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/rooms/sample", "/rooms/sample/export/md", "/host"})
    void theCookieOfAnEarlierReleaseReadsNothing(String path) throws Exception {
        String value = cookieOfEarlierRelease();
        HttpRequest.Builder replay = HttpRequest.newBuilder(address(path))
                .header("Cookie", "roomyx-" + address("/").getPort() + "=" + value)
                .header("Origin", visitor.origin)
                .header("Sec-Fetch-Site", "same-origin");

        assertThat(Visitor.send(replay).statusCode()).isEqualTo(401);
        assertThat(Visitor.send(replay.header("Authorization", "Bearer " + value))
                        .statusCode())
                .isEqualTo(401);
    }

    private String cookieOfEarlierRelease() throws Exception {
        String issued = Long.toString(box.clock.instant().getEpochSecond());
        return issued + "." + signAsEarlierRelease("cookie " + issued);
    }

    private String signAsEarlierRelease(String purpose) throws Exception {
        byte[] key = box.read("../.roomyx/web.key").strip().getBytes(UTF_8);
        String signed = purpose + "\n" + address("/").getPort() + "\n" + box.dir;
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return HexFormat.of().formatHex(mac.doFinal(signed.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/assets/missing.js", "/webjars/missing.js"})
    void aMissingAssetTellsAStrangerNothingOfTheProject(String path) {
        HttpResponse<String> response = navigateTo(path);

        assertThat(response.statusCode()).isEqualTo(404);
        assertThat(response.body()).isEqualTo("There is no such page.");
    }

    @Test
    void theLinkThatABrowserIsStartedWithWorksOnce() {
        String link = access.oneTimeLink("/");

        assertThat(asStranger(link).body()).contains("data-token");
        assertThat(asStranger(link).body()).isEmpty();
    }

    @Test
    void aTokenCannotBeAlteredAndExpiresAfterSevenDays() {
        String prolonged = "Bearer 9" + visitor.token.substring(1);
        assertThat(Visitor.send(visitor.request("/").setHeader("Authorization", prolonged))
                        .statusCode())
                .isEqualTo(401);

        box.clock.advance(Duration.ofDays(7).minusMinutes(1));
        assertThat(visitor.get("/").statusCode()).isEqualTo(200);
        box.clock.advance(Duration.ofMinutes(1));

        assertThat(visitor.get("/").statusCode()).isEqualTo(401);
        assertThat(visitor.get("/").body()).contains("<h1>This browser is not let in yet</h1>");
    }

    @Test
    void aChangeNeedsTheTokenAndComesFromNoOtherOrigin() throws Exception {
        String log = newRoom("guarded", "Pick");
        Supplier<HttpRequest.Builder> form =
                () -> visitor.form("/rooms/guarded/commands", "kind", "constraint", "body", "cheap");
        HttpRequest.Builder replayed = HttpRequest.newBuilder(
                        form.get().build(), (name, value) -> !name.equals("Authorization"))
                .header("Cookie", "roomyx-" + address("/").getPort() + "=" + cookieOfEarlierRelease())
                .header("X-CSRF-TOKEN", signAsEarlierRelease("csrf"))
                .header("Origin", visitor.origin);

        assertThat(Visitor.send(replayed).statusCode()).isEqualTo(401);
        assertThat(Stream.of("http://127.0.0.1:1", "null"))
                .map(origin -> Visitor.send(form.get().header("Origin", origin)).statusCode())
                .containsOnly(403);
        assertThat(box.run("room commands " + log).ok()).doesNotContain("cheap");

        assertThat(Visitor.send(form.get().header("Origin", visitor.origin)).statusCode())
                .isEqualTo(200);
        assertThat(box.run("room commands " + log).ok()).contains("cheap");
    }

    @Test
    void mcpTakesTheProjectsTokenAndNoPageToken() throws IOException {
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
                                "Authorization: Bearer " + visitor.token)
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

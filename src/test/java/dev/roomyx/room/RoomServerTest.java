package dev.roomyx.room;

import static dev.roomyx.testing.RawHttp.call;
import static dev.roomyx.testing.RawHttp.get;
import static dev.roomyx.testing.RawHttp.post;
import static dev.roomyx.testing.RawHttp.request;
import static dev.roomyx.testing.RawHttp.tool;
import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.mcp.ToolNames;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomServerTest {
    private Sandbox box;
    private RoomServer server;
    private URI url;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        box.say("ann", "é😀", "--kind pitch");
        server = box.serve();
        url = server.url();
    }

    @AfterEach
    void tearDown() {
        server.close();
    }

    @Test
    void toolsAnswerAsTheCommandsDoAndFollowTheFile() {
        assertThat(box.run("room append r.jsonl --from bo --body v --in-reply-to 1 --score 90")
                        .err())
                .startsWith("Note: room " + server.id() + " is serving");
        assertThat(tool(url, "room.get_state", "{}"))
                .hasToString(box.run("room state r.jsonl").json().toString());
        assertThat(tool(url, "room_get_verdict", "{}"))
                .hasToString(box.run("room verdict r.jsonl --json").json().toString());
        assertThat(tool(url, "room.get_delta_for", "{'agent_id':'cy','limit':null,'other':1}"))
                .hasToString(box.run("room delta r.jsonl --for cy").json().toString());
        assertThat(tool(url, "room.get_transcript", "{'since_seq':0,'limit':1}").toString())
                .contains("é😀", "\"has_more\":true,\"next_seq\":1");
        assertThat(tool(url, "room.get_agent_detail", "{'agent_id':'bo'}").toString())
                .contains("\"lastSeenSeq\":2");
    }

    @Test
    void aBadCallIsAFailureThatAModelCanRead() {
        Map.of(
                        "room.get_transcript",
                        "{}",
                        "room.wait",
                        "{'since_seq':-1}",
                        "room.get_delta_for",
                        "{'agent_id':''}",
                        "room.get_agent_detail",
                        "{'agent_id':5}",
                        "room.post_owner_command",
                        "{'kind':'goal_edit','body':'x','goal':{'pass':5}}",
                        "room.nothing",
                        "{}")
                .forEach((tool, arguments) -> assertThatThrownBy(() -> call(url, tool, arguments))
                        .hasMessageStartingWith("MCP error -32602: "));
        assertThatThrownBy(() -> call(url, "room.post_owner_command", "{'kind':'veto','body':'x','target_seq':9}"))
                .hasMessage("Seq 9 is not a pitch, and only a pitch can be a command's target.");
    }

    @Test
    void theQueueSurvivesTheServerAndCarriesChanges() {
        String id = tool(
                        url,
                        "room.post_owner_command",
                        "{'kind':'goal_edit','body':'up','goal':{'threshold':{'pass_at_or_above':90}}}")
                .string("id");
        tool(
                url,
                "room.post_owner_command",
                "{'kind':'add_participant','body':'more','add':[{'id':'di','name':'Di'}]}");
        server.close();
        server = box.serve();
        assertThat(post(server.url(), request("resources/read", "{'uri':'room://owner-queue'}"))
                        .body())
                .contains(id, "pass_at_or_above", "Di", "application/json");
        assertThat(tool(server.url(), "room.ack_owner_command", "{'id':'" + id + "'}")
                        .isTrue("acked"))
                .isTrue();
        assertThat((List<?>) call(server.url(), "room.get_pending_owner_commands", "{}"))
                .hasSize(1);
        assertThatLog(box.log()).hasBodies("é😀");
    }

    @Test
    void protocolErrorsAreJsonRpcErrors() {
        assertThat(post(url, "{nope"))
                .extracting(RawHttp::status, reply -> reply.body().contains("-32700"))
                .containsExactly(400, true);
        assertThat(post(url, "[".repeat(5_000)).body()).contains("-32700");
        assertThat(post(url, "{\"id\":1}").body()).contains("-32600");
        assertThat(post(url, request("server/discover", "{}")).body()).contains("-32601");
        assertThat(post(url, request("initialize", "[1]")).body())
                .contains("-32602")
                .doesNotContain("modelcontextprotocol");
        assertThat(post(url, request("resources/read", "{'uri':'room://x'}")).body())
                .contains("-32602");
        assertThat(post(url, "[" + request("ping", "{}") + "," + request("ping", "{}") + "]")
                        .body())
                .startsWith("[{")
                .contains("},{");
        assertThat(post(
                                url,
                                request(
                                        "initialize",
                                        "{'protocolVersion':'1999','capabilities':{},'clientInfo':{'name':'t','version':'1'}}"))
                        .body())
                .contains("2025-11-25", "\"name\":\"roomyx\"");
        assertThat(List.of(
                        post(url, "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}"),
                        get(url, "/mcp"),
                        post(url, "{}", "Accept: text/html"),
                        post(url, "{}", "Content-Type: text/plain"),
                        post(url, "{}", "MCP-Protocol-Version: 1999"),
                        post(url, " ".repeat(5 << 20))))
                .extracting(RawHttp::status)
                .containsExactly(202, 405, 406, 415, 400, 413);
    }

    @Test
    void aForeignHostOrOriginIsRefusedOnEveryOtherPath() {
        for (String path : List.of(
                "/mcp", "/actuator/prometheus", "/actuator/health/../metrics", "/actuator/health/tools", "/other")) {
            for (String header : List.of(
                    "Host: evil.example:" + url.getPort(),
                    "Host: localhost:1",
                    "Origin: http://evil.example",
                    "Origin: null")) {
                assertThat(get(url, path, header).status())
                        .as("%s with %s", path, header)
                        .isEqualTo(403);
            }
        }
        assertThat(post(
                                url,
                                request("ping", "{}"),
                                "Host: localhost:" + url.getPort(),
                                "Origin: http://localhost:" + url.getPort())
                        .status())
                .isEqualTo(200);
    }

    @Test
    void healthAnswersAProbeThroughAMappedPortButNoWebPage() {
        for (String path : List.of("/actuator/health", "/actuator/health/liveness", "/actuator/health/readiness")) {
            assertThat(get(url, path, "Host: 10.0.0.7:30080").status()).as(path).isEqualTo(200);
            assertThat(get(url, path, "Origin: http://evil.example").status())
                    .as(path)
                    .isEqualTo(403);
        }
    }

    @Test
    void aTokenGuardsAllButHealthAndOurCommandsFindIt() throws IOException {
        server.close();
        String token = box.workspace().token().findOrCreate();
        server = RoomServer.start(
                box.room(), box.workspace(), new HttpOptions("127.0.0.1", 0, token, ToolNames.UNDERSCORE));
        url = server.url();
        String list = request("tools/list", "{}");
        assertThat(List.of(
                        post(url, list),
                        post(url, list, "Authorization: Bearer wrong"),
                        get(url, "/actuator/metrics"),
                        get(url, "/actuator/health/../metrics"),
                        get(url, "/actuator/health")))
                .extracting(RawHttp::status)
                .containsExactly(401, 401, 401, 401, 200);
        assertThat(post(url, list, "Authorization: Bearer " + token).body())
                .contains("\"room_get_state\"", "\"readOnlyHint\":true")
                .doesNotContain("\"room.get_state\"");
        assertThatThrownBy(() -> call(url, "room.get_state", "{}")).hasMessageContaining("ROOMYX_TOKEN");
        assertThat(box.run("rooms list").ok()).contains(server.id()).doesNotContain("did not answer");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(box.dir.resolve(".roomyx/rooms/token"))))
                .isEqualTo("rw-------");
    }

    @Test
    void healthFollowsTheLogAndOnlyThreeEndpointsAreExposed() throws IOException {
        assertThat(get(url, "/actuator/prometheus").body())
                .contains(
                        "roomyx_messages 1.0",
                        "roomyx_commands_pending 0.0",
                        "roomyx_tool_calls_seconds_count{tool=\"room.get_state\"}");
        assertThat(Stream.of("/health", "/metrics/roomyx.messages", "/env", "/beans", "")
                        .map(path -> get(url, "/actuator" + path).status()))
                .containsExactly(200, 200, 404, 404, 404);
        Files.delete(box.log());
        assertThat(Stream.of("", "/readiness", "/liveness")
                        .map(group -> get(url, "/actuator/health" + group).status()))
                .containsExactly(503, 503, 200);
        assertThat(tool(url, "room.post_owner_command", "{'kind':'veto','body':'x'}")
                        .string("status"))
                .isEqualTo("queued");
    }

    private List<CompletableFuture<JsonObject>> startWaiting(int count) {
        List<CompletableFuture<JsonObject>> calls = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> tool(url, "room.wait", "{'since_seq':1,'timeout_ms':50000}"),
                        task -> new Thread(task).start()))
                .limit(count)
                .toList();
        await().atMost(Duration.ofSeconds(45))
                .until(() -> server.meters().get("roomyx.calls.waiting").gauge().value() == count);
        return calls;
    }

    @Test
    void fiveHundredWaitingCallsStallNothingAndAllWake() {
        List<CompletableFuture<JsonObject>> calls = startWaiting(500);
        assertThat(get(url, "/actuator/health").status()).isEqualTo(200);
        assertThatThrownBy(() -> call(url, "room.wait", "{'since_seq':1}")).hasMessageContaining("limit of 500");
        assertThat(calls).noneMatch(CompletableFuture::isDone);
        box.say("bo", "wake up");
        assertThat(calls).allSatisfy(call -> assertThat(call.join().toString()).contains("wake up"));
    }

    @Test
    void closingReleasesWaitingCallsAndMovesTheRoomToTheHistory() {
        List<CompletableFuture<JsonObject>> calls = startWaiting(5);
        server.close();
        assertThat(calls)
                .allSatisfy(call -> assertThat(call.join().isTrue("timed_out")).isTrue());
        assertThat(box.run("rooms list").ok()).isEqualTo("No live rooms.\n");
        assertThat(box.run("rooms history").ok()).startsWith(server.id());
    }

    @Test
    void aSecondServerOfTheLogOrOnThePortIsRefused() throws IOException {
        Files.createSymbolicLink(box.dir.resolve("alias.jsonl"), box.log());
        box.run("serve alias.jsonl --port 0").refused("already served", server.id());
        box.run("serve r.jsonl --port 0 --registry other.json").refused("already served");
        box.run("room new other.jsonl --goal g").ok();
        box.run("serve other.jsonl --port " + url.getPort()).refused("Cannot listen", "in use");
        assertThat(box.run("rooms list").ok())
                .isEqualTo(server.id() + "  port=" + url.getPort() + "  log=" + box.log()
                        + "  started=2026-01-02T03:04:05.678Z\n");
    }
}

package dev.roomyx.management;

import static dev.roomyx.testing.RawHttp.call;
import static dev.roomyx.testing.RawHttp.request;
import static dev.roomyx.testing.RawHttp.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.install.Machine;
import dev.roomyx.json.Json;
import dev.roomyx.mcp.HttpOptions;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManagementServerTest {
    private Sandbox box;
    private ManagementServer server;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.run("init").ok();
        box.newRoom();
        box.say("ann", "the pitch", "--kind pitch");
        server = new ManagementServer(
                box.workspace(),
                ProjectLayout.in(box.dir).config(),
                new Machine(box.dir, box.home, "", List.of(), box.clock));
    }

    @AfterEach
    void tearDown() {
        server.close();
    }

    @Test
    void itReadsAnyRoomByIdInPagesThatAgentsKeepWhole() {
        URI url = server.listen(HttpOptions.loopback(0));
        box.fill(400);
        String id;
        try (RoomServer room = box.serve()) {
            id = room.id();
            assertThat(call(url, "roomyx.rooms.list", "{}").toString())
                    .contains(id, box.log().toString());
            assertThat(tool(url, "roomyx.room.state", "{'room_id':'" + id + "'}"))
                    .hasToString(tool(room.url(), "room.get_state", "{}").toString());
        }
        String room = "{'room_id':'" + id + "'";
        assertThat(call(url, "roomyx.rooms.history", "{}").toString()).contains(id);
        assertThat(List.of(
                        tool(url, "roomyx.room.transcript", room + "}"),
                        tool(url, "roomyx.room.delta", room + ",'agent_id':'cy'}"),
                        tool(url, "roomyx.room.wait", room + ",'since_seq':0}")))
                .allSatisfy(page -> assertThat(page.toString())
                        .hasSizeBetween(9_000, 10_000)
                        .contains("the pitch", "\"has_more\":true"));
        assertThat(tool(url, "roomyx.room.verdict", room + "}").toString()).contains("unscored");
    }

    @Test
    void noToolTakesAPathAndStrangersAreRefused() throws IOException {
        URI url = server.listen(HttpOptions.loopback(0));
        assertThatThrownBy(() -> call(url, "roomyx.room.state", "{'room_id':'" + box.log() + "'}"))
                .hasMessageContaining("No room has the id");
        assertThatThrownBy(() ->
                        call(url, "roomyx.skills.sync", "{'target':'" + box.dir.resolve("x.md") + "','yes':true}"))
                .hasMessageStartingWith("MCP error -32602: ");
        assertThat(box.dir.resolve("x.md")).doesNotExist();
        assertThat(Stream.of("Host: evil.example", "Origin: http://evil.example")
                        .map(header ->
                                RawHttp.post(url, request("ping", "{}"), header).status()))
                .containsExactly(403, 403);
        assertThat(RawHttp.get(url, "/actuator/health").status()).isEqualTo(200);
        box.write(".roomyx/rooms/registry.json", "{");
        assertThat(RawHttp.get(url, "/actuator/health").status()).isEqualTo(503);
    }

    @Test
    void theSkillIsWrittenOnlyWithYesAndNoDryRun() {
        URI url = server.listen(HttpOptions.loopback(0));
        for (String flags : List.of("", ",'yes':true,'dryRun':true")) {
            assertThat(call(url, "roomyx.skills.sync", "{'target':'codex'" + flags + "}")
                            .toString())
                    .contains(
                            "\"wouldWrite\":true,\"written\":false,\"backedUpTo\":null,\"warnings\":[],\"upToDate\":false,\"files\":{\"reference/roomyx.md\":{");
        }
        assertThat(box.home.resolve(".codex")).doesNotExist();
        call(url, "roomyx.skills.sync", "{'target':'codex','yes':true}");
        assertThat(box.home.resolve(".codex/skills/startup-room/SKILL.md")).exists();
    }

    @Test
    void stdioSurvivesBadLinesAndAnswersEverythingBeforeItEnds() {
        String id = box.workspace().registry().register(box.log(), 0).id();
        String input = String.join(
                "\n",
                "{broken",
                "",
                "x".repeat(5 << 20),
                request("server/discover", "{}") + "\r",
                "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}",
                request(
                        "tools/call",
                        "{'name':'roomyx.room.wait','arguments':{'room_id':'" + id
                                + "','since_seq':1,'timeout_ms':50000}}"),
                request("tools/list", "{}"));
        String output = box.pipe(input, "--spring.profiles.active=management --stdio --tool-names=underscore")
                .ok();
        assertThat(output.lines().map(Json::parseObject)).hasSize(5);
        assertThat(output).contains("-32700", "limit of 4 MiB", "-32601", "timed_out", "\"roomyx_rooms_list\"");
    }
}

package dev.roomyx.host;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.RawHttp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RolesTest extends HostFixture {
    private String team() {
        String name = box.run("host team create desk crew --intent build --prompt start")
                .json()
                .string("team_name");
        awaitIdle();
        return name;
    }

    private Stream<JsonObject> toolsOf(String agent, String server) {
        RawHttp reply = RawHttp.send(
                url(),
                "POST",
                "/mcp/" + server,
                RawHttp.request("tools/list", "{}"),
                "Authorization: Bearer " + token(agent));
        return reply.status() != 200
                ? Stream.empty()
                : Json.parseObject(reply.body()).object("result").items("tools", JsonObject.class).stream();
    }

    private List<String> toolsOf(String agent) {
        return Stream.of("channel", "teammate", "team", "cron", "room", "operator", "team/desk")
                .flatMap(server -> toolsOf(agent, server).map(tool -> server + "." + tool.string("name")))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"channel", "teammate", "team", "cron", "room"})
    void theReferenceListsEveryToolWithItsArguments(String server) throws IOException {
        String rows = Files.readString(Path.of("docs/host.md"))
                .split("\n\\| `" + server + "` \\|")[1]
                .split("\n\\| `|\n\n")[0];
        assertThat(Pattern.compile("`(.+?)`").matcher(rows).results().map(tool -> tool.group(1)))
                .containsExactlyInAnyOrderElementsOf(
                        toolsOf("desk", server).map(RolesTest::signature).toList());
    }

    private static String signature(JsonObject tool) {
        JsonObject schema = tool.object("inputSchema");
        String arguments = schema.object("properties").keys().stream()
                .map(name -> name + (schema.strings("required").contains(name) ? "*" : ""))
                .collect(joining(", "));
        return tool.string("name") + (arguments.isEmpty() ? "" : "(" + arguments + ")");
    }

    @Test
    void eachRoleListsOnlyItsOwnTools() {
        String leader = team();
        List<String> all = toolsOf("desk");
        assertThat(all).hasSize(26);
        assertThat(toolsOf(leader))
                .containsExactlyElementsOf(all.stream()
                        .filter(tool -> tool.matches("(channel|teammate|cron)\\..*|team\\.dissolve"))
                        .toList());
        assertThat(toolsOf(spawn(leader, "hold"))).containsExactly("teammate.list", "teammate.send");
        assertThat(live("desk").briefing.skillRoots().get(0).toFile().list())
                .containsExactlyInAnyOrder("dispatching", "host-maintenance", "workflow-scripting");
        assertThat(live(leader).briefing.skillRoots().get(0).toFile().list())
                .containsExactlyInAnyOrder("teamwork", "workflow-scripting");
    }

    @Test
    void oneAgentsTokenCannotBeMadeIntoAnothers() {
        restartWithActuator();
        String forged = token("other").split("-")[0] + "-" + token("desk").split("-")[1];
        assertThat(RawHttp.get(url(), "/actuator/metrics", "Authorization: Bearer " + forged)
                        .status())
                .isEqualTo(401);
    }

    @Test
    void withoutATokenOnlyHealthAnswers() {
        restartWithActuator();
        String ping = RawHttp.request("ping", "{}");
        assertThat(List.of(
                        RawHttp.send(url(), "POST", "/mcp/teammate", ping),
                        RawHttp.send(url(), "POST", "/mcp/operator", ping, "Authorization: Bearer guess"),
                        RawHttp.get(url(), "/actuator/metrics"),
                        RawHttp.get(url(), "/actuator/health"),
                        RawHttp.send(
                                url(),
                                "POST",
                                "/mcp/teammate",
                                ping,
                                "Authorization: Bearer " + token("desk"),
                                "Origin: http://evil.example")))
                .extracting(RawHttp::status)
                .containsExactly(401, 401, 401, 200, 403);
    }

    @Test
    void aMemberReachesItsOwnerAndItsPeersAndNobodyElse() {
        String leader = team();
        String member = spawn(leader, "hold");
        String peer = spawn(leader, "hold");
        String stranger = spawn("desk", "hold");
        call(leader, "teammate.close", "{'name':'%s','note':'n'}", peer);
        JsonObject list = call(member, "teammate.list", "{}");
        assertThat(list.object("owner").string("name")).isEqualTo(leader);
        assertThat(list.items("teammates", JsonObject.class))
                .extracting(row -> row.string("name"))
                .containsExactly(peer);
        call(member, "teammate.send", "{'name':'%s','prompt':'psst'}", leader);
        call(member, "teammate.send", "{'name':'%s','prompt':'wake'}", peer);
        eventually(() -> assertThat(inputsOf(leader))
                .anyMatch(input -> input.startsWith("<task from=\"" + member + "\""))
                .anyMatch(input -> input.contains("from=\"" + peer + "\" status=")));
        for (String name : List.of(stranger, "desk", "other")) {
            assertThatThrownBy(() -> call(member, "teammate.send", "{'name':'%s','prompt':'x'}", name))
                    .hasMessageContaining("no teammate named");
        }
        assertThatThrownBy(() -> spawn(member, "x")).hasMessageContaining("Tool spawn not found");
        assertThatThrownBy(() -> call("other", "teammate.status", "{'name':'%s'}", stranger))
                .hasMessageContaining("no teammate named");
        assertThatThrownBy(() -> call("desk", "teammate.status", "{'name':'%s'}", member))
                .hasMessageContaining("no teammate named");
        assertThatThrownBy(() -> call(
                        leader,
                        "teammate.spawn",
                        "{'name_prefix':'m','prompt':'p','intent':'i','repo':{'mode':'reuse-cwd'}}"))
                .hasMessageContaining("Only a dispatcher");
        assertThat(live(member).briefing.directory()).isEqualTo(box.dir.resolve(".workspace/work/" + leader));
    }

    @Test
    void aDispatcherHearsOneAnswerToEachOfItsRequestsAndNothingElseOfALeader() {
        String leader = team();
        spawn(leader, "work");
        awaitInputs(leader, 2);
        call("desk", "team.send", "{'team_name':'%s','prompt':'news?'}", leader);
        awaitIdle();
        assertThat(inputsOf(leader)).hasSize(3);
        assertThat(inputsOf("desk"))
                .hasSize(2)
                .allMatch(input -> input.startsWith("<task-notification kind=\"team\" from=\"" + leader));
    }

    @Test
    void aLeaderDissolvesItsOwnTeamOnlyAndAllThatItStartedEnds() {
        String idle =
                box.run("host team create desk idle --intent later").json().string("team_name");
        String leader = team();
        String member = spawn(leader, "hold");
        String job = call(leader, "cron.cron_create", "{'cron':'* * * * *','prompt':'tick'}")
                .string("id");
        assertThatThrownBy(() -> call(leader, "team.dissolve", "{'team_name':'%s','note':'n'}", idle))
                .hasMessageContaining("only your own");
        assertThat(call(leader, "team.dissolve", "{'note':'shipped'}").string("status"))
                .isEqualTo("dissolving");
        assertThat(awaitInputs("desk", 2).get(1)).contains("<system", "dissolved itself: shipped");
        assertThat(Stream.of(leader, member).flatMap(name -> livesOf(name).stream()))
                .allMatch(life -> life.closed);
        assertThat(livesOf(idle)).isEmpty();
        assertThat(box.run("host team list desk").ok()).contains(idle).doesNotContain(leader);
        assertThatThrownBy(() -> call("desk", "team.send", "{'team_name':'%s','prompt':'x'}", leader))
                .hasMessageContaining("was dissolved");
        box.run("host cron enable " + job).refused("no cron job");
    }

    @Test
    void aLeadersAnswerIsReportedEvenIfItsInputCompletesLongAfterTheTurnsEvent() {
        String leader = team();
        call("desk", "team.send", "{'team_name':'%s','prompt':'hold'}", leader);
        awaitInputs(leader, 2);
        TurnResult answer = ScriptedProvider.done("the late answer");

        live(leader).listener.accept(answer);
        live(leader).listener.accept(new AgentEvent.Notice("past the event"));
        eventually(() ->
                assertThat(root.directory().resolve("logs/host.log")).content().contains("past the event"));
        live(leader).finish(answer);
        awaitIdle();

        assertThat(inputsOf("desk"))
                .filteredOn(input -> input.contains("the late answer"))
                .hasSize(1);
    }

    @Test
    void everyToolHasATitleAndOnlyThoseThatReadSaySo() {
        List<JsonObject> tools = Stream.of("channel", "teammate", "team", "cron", "room")
                .flatMap(server -> toolsOf("desk", server))
                .toList();

        assertThat(tools).isNotEmpty().allSatisfy(tool -> {
            boolean reads = tool.string("name").matches(".*(list|status|history|last|get_capabilities)");
            assertThat(tool.string("title")).isNotEqualTo(tool.string("name"));
            assertThat(tool.object("annotations").isTrue("readOnlyHint"))
                    .as(tool.string("name"))
                    .isEqualTo(reads);
        });
    }

    @Test
    void eachServersHistoryListsItsOwnKindOfAgent() {
        String leader = team();
        String mate = spawn("desk", "hold");

        assertThat(call("desk", "team.history", "{}").toString())
                .contains(leader)
                .doesNotContain(mate);
        assertThat(call("desk", "teammate.history", "{}").toString())
                .contains(mate)
                .doesNotContain(leader);
    }
}

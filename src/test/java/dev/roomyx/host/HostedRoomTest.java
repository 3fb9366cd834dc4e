package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.agent.Usage;
import dev.roomyx.debate.StopReason;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.host.usage.DailyUsage;
import dev.roomyx.host.usage.UsageService;
import dev.roomyx.json.JsonObject;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.run.Entrances;
import dev.roomyx.run.LastRun;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Repository;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostedRoomTest extends HostFixture {
    private static final String SEATS =
            "'seats':[{'id':'ann','agent_runtime':'chat'},{'id':'bo','name':'Bo','agent_runtime':'chat','persona':'%s'}]";

    private FakeModel model;

    @Override
    protected void prepareHost() throws IOException {
        model = new FakeModel(request -> Debater.of(request).phase().equals("score")
                ? new FakeModel.Hang()
                : Debater.of(request).scoring(90));
        Files.writeString(
                root.config(),
                Files.readString(root.config())
                        .replace(
                                "\"agents\": [",
                                "\"agents\": [{\"id\": \"chat\", \"provider\": \"builtin:openai\", \"config\": {\"model\": \"m\", \"base_url\": \""
                                        + model.url() + "/v1\"}},"));
    }

    @AfterEach
    void closeModel() {
        model.close();
    }

    @Test
    void aRoomIsRegisteredSteeredContinuedAfterARestartAndReportsItsVerdict() {
        restartWithActuator();
        JsonObject started = call("desk", "room.room_start", "{'goal':'--Choose'," + SEATS + "}", "panel/01");
        assertThat(started.object("estimate").integer("calls", 0)).isEqualTo(11);
        String room = started.string("room_id");
        eventually(() -> assertThat(model.requests)
                .anyMatch(request -> Debater.of(request).phase().equals("score")));
        assertThat(box.run("rooms list").ok()).contains(room).doesNotContain("did not answer");
        RoomEntry entry = box.workspace().registry().entries().get(0);
        assertThat(entry.pid()).isEqualTo(ProcessHandle.current().pid());
        assertThat(RawHttp.tool(entry.url(), "room.get_state", "{}").toString()).contains("--Choose", "\"seats\"");
        assertThat(List.of(
                        RawHttp.get(entry.url(), "/mcp/operator"),
                        RawHttp.get(entry.url(), "/actuator/metrics"),
                        RawHttp.get(url(), "/mcp")))
                .as("only the room's own endpoint needs no token")
                .extracting(RawHttp::status)
                .containsOnly(401);
        assertThat(call("desk", "room.room_steer", "{'room_id':'%s','kind':'veto','body':'no','target_seq':1}", room)
                        .isTrue("accepted"))
                .isTrue();
        assertThat(call("desk", "room.room_status", "{'room_id':'%s'}", room).toString())
                .contains("\"status\":\"running\"", "vetoed");
        assertThatThrownBy(() -> call("other", "room.room_status", "{'room_id':'%s'}", room))
                .hasMessageContaining("no room");

        model.script = request -> Debater.of(request).scoring(90);
        restart();
        assertThat(awaitInputs("desk", 1).get(0))
                .contains(
                        "kind=\"room\" from=\"" + room + "\" status=\"completed\"",
                        "idea-of-bo",
                        "Goal met: #2 by Bo",
                        room + ".html");
        assertThat(box.run("rooms list").ok()).isEqualTo("No live rooms.\n");
    }

    @Test
    void aRoomThatCannotStartSaysWhyAtOnceAndLeavesNoLog() {
        assertThatThrownBy(() -> call("desk", "room.room_start", "{'goal':'g'," + SEATS + "}", "nobody-at-all"))
                .hasMessageContaining("no persona");
        assertThat(box.dir.resolve(".roomyx/rooms/logs")).doesNotExist();
    }

    @Test
    void roomsLeaveGitStatusCleanAndHideNothingOfTheUsers() throws Exception {
        Repository repository = new Repository(box);
        box.write(".gitignore", "target\n");
        repository.commitAll();

        call("desk", "room.room_start", "{'goal':'g'," + SEATS + "}", "panel/01");
        eventually(() -> assertThat(model.requests).isNotEmpty());
        assertThat(repository.git("status --porcelain -uall")).isEmpty();
        model.script = request -> Debater.of(request).scoring(90);
        restart();
        awaitInputs("desk", 1);

        box.write(".roomyx/rooms/logs/room-planning.jsonl", "");
        assertThat(repository.git("status --porcelain -uall").lines())
                .containsExactly("?? .roomyx/rooms/logs/room-planning.jsonl");
    }

    @ParameterizedTest
    @ValueSource(strings = {".roomyx/.gitignore", ".roomyx/rooms/.gitignore"})
    void theUsersOwnIgnoreFileIsNotEdited(String file) throws Exception {
        Repository repository = new Repository(box);
        box.write(file, "token\n");
        repository.commitAll();

        model.script = request -> Debater.of(request).scoring(90);
        call("desk", "room.room_start", "{'goal':'g'," + SEATS + "}", "panel/01");
        awaitInputs("desk", 1);

        assertThat(repository.git("status --porcelain -uall")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Entrances.Entrance.class)
    void anotherEntranceStopsARoomAndContinuesItWithinItsRounds(Entrances.Entrance entrance) {
        JsonObject started = call("desk", "room.room_start", "{'goal':'g','max_rounds':1," + SEATS + "}", "panel/01");
        Room room = new RoomService(box.workspace()).open(Path.of(started.string("log")));
        eventually(() -> assertThat(model.requests)
                .anyMatch(request -> Debater.of(request).phase().equals("score")));

        try (Entrances entrances = new Entrances(box)) {
            entrances.stop(entrance, room);
            assertThat(awaitInputs("desk", 1).get(0)).contains("ended by hand");
            model.script = request -> Debater.of(request).scoring(70);
            entrances.resume(entrance, room);
        }

        assertThat(LastRun.of(room.log()).stop()).isEqualTo(StopReason.MAX_ROUNDS);
        assertThat(model.requests).map(Debater::of).allMatch(turn -> turn.round() == 1);
    }

    @Test
    void aRoomThatAnEarlierReleaseLeftRunningGoesOnWithTheFlagsInItsRow() {
        model.script = request -> Debater.of(request).scoring(70);
        box.run("room new .roomyx/rooms/logs/room-old.jsonl --goal g --roster ann:Ann,bo:Bo")
                .ok();
        bean(HostDatabase.class)
                .update(
                        "insert into rooms (id, agent_id, directory, flags, started_at) select 'room-old', id, ?, ?, '' from agents where name = 'desk'",
                        box.dir.toString(),
                        "{\"flags\":[\"--agent=main\",\"--max-rounds=1\",\"--seat=ann=chat\",\"--seat=bo=chat\"]}");

        restart();

        eventually(() -> assertThat(inputsOf("desk")).anyMatch(input -> input.contains("max_rounds")));
        assertThat(model.requests).map(Debater::of).isNotEmpty().allMatch(turn -> turn.round() == 1);
    }

    private JsonObject startRoom() {
        return call("desk", "room.room_start", "{'goal':'g','max_rounds':9," + SEATS + "}", "panel/01");
    }

    private void awaitScoring() {
        eventually(() -> assertThat(model.requests)
                .anyMatch(request -> Debater.of(request).phase().equals("score")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRoomStopsWithItsDispatcherAndGoesOnWithIt(boolean byConfig) throws IOException {
        Room room = new RoomService(box.workspace()).open(Path.of(startRoom().string("log")));
        awaitScoring();

        if (byConfig) {
            editConfig("{'id': 'desk',", "{'id': 'desk', 'enabled': false,");
        }
        box.run(byConfig ? "host reload" : "host dispatcher stop desk").ok();

        assertThat(room.log().hasDispatcher()).isFalse();
        assertThat(box.run("host status").ok()).contains("of desk, stopped with it");
        model.script = request -> Debater.of(request).scoring(90);
        restart();
        assertThat(box.run("rooms list").ok()).isEqualTo("No live rooms.\n");
        assertThat(LastRun.of(room.log()).stop()).isEqualTo(StopReason.OWNER);

        editConfig("'enabled': false,", "");
        box.run(byConfig ? "host reload" : "host dispatcher start desk").ok();
        eventually(() -> assertThat(inputsOf("desk"))
                .filteredOn(input -> input.contains("Goal met"))
                .hasSize(1));
    }

    /** Has each call take 5,010 tokens and cost a cent. */
    private void limitDeskTo(String budget) throws IOException {
        model.promptTokens = request -> 5_000;
        editConfig("'model': 'm',", "'model': 'm', 'price': {'input': 2, 'output': 0},");
        editConfig("{'id': 'desk',", "{'id': 'desk', 'daily_budget': " + budget + ",");
        box.run("host reload").ok();
    }

    private void awaitEndOfRooms() {
        eventually(() -> assertThat(box.run("host status").ok()).doesNotContain("room-"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {'usd': 0.105}    | 1
        {'usd': 0.105}    | 3
        {'tokens': 52000} | 3
        """)
    void roomsTogetherKeepToTheDailyBudget(String budget, int rooms) throws IOException {
        limitDeskTo(budget);
        model.script = request -> Debater.of(request).scoring(70);

        for (int room = 0; room < rooms; room++) {
            startRoom();
        }
        awaitEndOfRooms();

        assertThat(model.requests.size()).isBetween(4, 10);
        eventually(() -> assertThat(inputsOf("desk")).anyMatch(input -> input.contains("daily budget")));
    }

    @Test
    void aBudgetThatOthersSpendEndsARoomAndRefusesTheNext() throws IOException {
        limitDeskTo("{'usd': 1}");
        CompletableFuture<Void> spent = new CompletableFuture<>();
        model.script = request -> {
            spent.join();
            return Debater.of(request).scoring(70);
        };
        startRoom();
        eventually(() -> assertThat(model.requests).isNotEmpty());

        bean(UsageService.class).recordRoomTurn("desk", "earlier", new Usage(1, 1, 1.0));
        spent.complete(null);
        awaitEndOfRooms();

        assertThat(model.requests)
                .map(Debater::of)
                .allMatch(turn -> turn.phase().equals("pitch"));
        assertThatThrownBy(this::startRoom).hasMessageContaining("daily budget of $1");
    }

    @Test
    void aRoomThatThePagesContinueIsHeldByTheHostWithinTheDailyBudget() throws IOException {
        limitDeskTo("{'usd': 1}");
        model.script = request -> Debater.of(request).scoring(70);
        Room room = new RoomService(box.workspace()).open(Path.of(startRoom().string("log")));
        awaitEndOfRooms();
        int callsOfTheFirstRun = model.requests.size();
        UsageService usage = bean(UsageService.class);

        try (Entrances entrances = new Entrances(box)) {
            entrances.followUp(Entrances.Entrance.PAGE, room, "How long?");
            assertThat(room.latestFollowUp().replies()).hasSize(2);
            assertThat(usage.ofLastDays(1))
                    .filteredOn(day -> day.subject().startsWith("room-"))
                    .extracting(DailyUsage::turns)
                    .containsExactly(callsOfTheFirstRun + 2L);

            model.script = request -> new FakeModel.Fail(401);
            entrances.followUp(Entrances.Entrance.PAGE, room, "How much?");
            eventually(() -> assertThat(entrances.page(room)).contains("Your follow-up has no reply", "401"));

            usage.recordRoomTurn("desk", "earlier", new Usage(1, 1, 1.0));
            assertThatThrownBy(() -> entrances.resume(Entrances.Entrance.PAGE, room))
                    .hasMessageContaining("daily budget of $1");
        }
        assertThat(inputsOf("desk"))
                .filteredOn(input -> input.contains("kind=\"room\""))
                .hasSize(1);
    }
}

package dev.roomyx.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.FakeModel.Call;
import dev.roomyx.testing.FakeModel.Reply;
import dev.roomyx.testing.FakeModel.Request;
import dev.roomyx.testing.FakeModel.Say;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rooms that are convened and joined through the entry that {@code init} installs. */
@Tag("interop")
class ConveningIT {
    private static final String CLAUDE = "claude --print --allowedTools=mcp__roomyx --permission-mode dontAsk";

    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private Sandbox box;
    private Programs programs;
    private FakeModel seats;
    private FakeModel claude;

    @BeforeEach
    void setUp(@TempDir Path root) throws Exception {
        box = new Sandbox(root);
        programs = new Programs(box);
        seats = new FakeModel(request -> Debater.of(request).scoring(90));
        claude = new FakeModel(request -> new Say("No script is set."));
        AgentClis.configure(programs.environment, box, claude);
        programs.environment.putAll(Map.of("OPENAI_BASE_URL", seats.url(), "ENABLE_TOOL_SEARCH", "false"));
        programs.roomyx("init --yes").finish().ok();
    }

    @AfterEach
    void tearDown() {
        released.complete(null);
        await().atMost(Duration.ofSeconds(90))
                .until(() -> box.workspace().convened().all().stream().noneMatch(ConvenedRoom::isRunning));
        seats.close();
        claude.close();
    }

    @Test
    void aRoomOutlivesTheKilledServerThatStartedIt() throws Exception {
        seats.script = request -> {
            released.join();
            return Debater.of(request).scoring(90);
        };
        String id;
        try (Child first = programs.roomyx("mcp --stdio")) {
            callOverStdio(first, "roomyx.ask", "{'question':'Which queue?','quick':true,'agent':'openai:fake'}");
            id = first.awaitOutput("room_id\\W+(r-\\w+)");
        }
        released.complete(null);

        try (Child later = programs.roomyx("mcp --stdio")) {
            callOverStdio(later, "roomyx.room.answer", "{'room_id':'" + id + "','timeout_ms':50000}");
            assertThat(later.awaitOutput("(.*status.*)\n")).contains("ended", "the-merged-text", "the-reason");
        }
    }

    private static void callOverStdio(Child server, String tool, String arguments) throws IOException {
        String call = "{'name':'" + tool + "','arguments':" + arguments + "}";
        server.write(RawHttp.request("tools/call", call) + "\n");
    }

    @Test
    void claudeCodeConvenesARoomAndReadsItsAnswer() throws Exception {
        box.write("billing.md", "We bill monthly.");
        JsonObject question = Json.parseObject("""
            {"question": "Which queue?", "files": ["billing.md"], "quick": true, "agent": "openai:fake"}""");
        playClaude(
                new Call("roomyx_ask", question),
                result -> result.has("title")
                        ? new Say("The room chose " + result.string("title"))
                        : new Call("roomyx_room_answer", new JsonObject().put("room_id", result.string("room_id"))));

        assertThat(programs.start("env", CLAUDE, "Ask a room.").finish().ok())
                .contains("The room chose the-merged-text");
        assertThat(seats.requests.get(0).all()).contains("We bill monthly.");
    }

    @Test
    void claudeCodeTakesAnOutsideSeat() throws Exception {
        try (Child ask = programs.roomyx("ask Which? --log r.jsonl --agent openai:fake --seat sceptic=outside")) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !box.workspace().registry().entries().isEmpty());
            String seat = new JsonObject()
                    .put("room_id", box.workspace().registry().entries().get(0).id())
                    .put("agent_id", "sceptic")
                    .toString();
            Call next = new Call("roomyx_seat_next", Json.parseObject(seat));
            playClaude(next, result -> {
                if (result.has("prompt")) {
                    return new Call(
                            "roomyx_seat_reply",
                            Json.parseObject(seat)
                                    .put("turn", result.string("turn"))
                                    .put("reply", replyTo(result)));
                }
                return result.isTrue("ended") ? new Say("The room has ended.") : next;
            });

            assertThat(programs.start("env", CLAUDE, "Take the seat.").finish().ok())
                    .contains("The room has ended.");
            ask.finish().ok();
        }

        assertThat(box.read("r.jsonl"))
                .contains("idea-of-sceptic", "\"runtime\":\"outside\"")
                .doesNotContain("\"absent\"");
    }

    private static JsonObject replyTo(JsonObject turn) {
        Request prompt = new Request(new JsonObject(), turn.string("prompt"), null, null);
        JsonObject scripted = Json.parseObject(((Say) Debater.of(prompt).scoring(90)).text());
        // The scripted brief cites a message that does not exist, for which an outside seat's reply is refused.
        List<JsonObject> valid = scripted.items("messages", JsonObject.class).stream()
                .filter(message -> !message.text("body").equals("made-up"))
                .toList();
        return new JsonObject().put("messages", valid);
    }

    /** Has Claude Code's model make a first call, and then answer each tool's result. */
    private void playClaude(Call first, Function<JsonObject, Reply> next) {
        claude.script = request -> {
            String result = request.toolResult();
            if (result == null) {
                return first;
            }
            return result.startsWith("{")
                    ? next.apply(Json.parseObject(result.substring(0, result.lastIndexOf('}') + 1)))
                    : new Say(result);
        };
    }
}

package dev.roomyx.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.FakeModel.Call;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the scenarios in {@code src/test/interop/web}. */
@Tag("interop")
class PagesInChromiumIT extends ChromiumFixture {

    PagesInChromiumIT() {
        super(Duration.ofMinutes(6));
    }

    @Test
    void anEmptyProjectComesToAnAnswerWhichTheOwnerSteers() throws Exception {
        box.write("../secret.txt", "hush");

        run("ask");

        assertThat(model.requests)
                .anyMatch(request -> request.all().contains("900 invoices a day"))
                .noneMatch(request -> request.all().contains("hush"));
    }

    @Test
    void aLongRoomIsFollowedThroughARestart() throws Exception {
        run("live");
    }

    @Test
    void whatIsBeingReadStaysPut() throws Exception {
        run("place");
    }

    @Test
    void nothingTypedIsLost() throws Exception {
        run("drafts");
    }

    @Test
    void theFormForANewRoomEstimatesRefusesAndRunsWhatIsSelected() throws Exception {
        run("new-room");
    }

    @Test
    void anotherLocalServerCanNeitherReadNorSteer() throws Exception {
        run("neighbour");
    }

    @Test
    void theBrowsersOwnNavigationWorksThroughTheShell() throws Exception {
        run("navigate");
    }

    @Test
    void aPersonTakesASeatAndReadsAReview() throws Exception {
        box.write(
                "src/Pay.java",
                "class Pay {\n    int average(int total, int count) {\n        return total / count;\n    }\n}\n");

        run("seat");
    }

    @Test
    void theHostIsWatchedAndSteered() throws Exception {
        AgentClis.configure(programs.environment, box, model);
        box.write("../.roomyx/host/config.json", """
                {"agents": [{"id": "main", "provider": "builtin:claude-code", "config": {"permission_mode": "acceptEdits"}}],
                 "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main", "approvals": "ask"}]}""");
        Queue<Call> calls = new ConcurrentLinkedQueue<>(List.of(
                new Call(
                        "spawn",
                        new JsonObject()
                                .put("name_prefix", "scribe")
                                .put("prompt", "Write.")
                                .put("intent", "write the notes")),
                new Call(
                        "cron_create", new JsonObject().put("cron", "0 9 1 1 *").put("prompt", "Sum up the year.")),
                new Call("Bash", new JsonObject().put("command", "touch ../published")),
                new Call("reply", new JsonObject().put("chat_id", "main").put("text", "Published."))));
        model.script = request -> {
            if (request.all().contains("a teammate on a roomyx host")) {
                return new FakeModel.Hang();
            }
            return calls.isEmpty() ? new FakeModel.Say("Done.") : calls.remove();
        };

        run("host");
    }

    @Test
    void noClickAnswersARequestThatWasNotSeen() throws Exception {
        configureTwoDispatchers();
        run("approvals");
    }

    @Test
    void aLongChatIsFollowedAndDeliversEachMessageOnce() throws Exception {
        configureTwoDispatchers();
        run("chat");
        assertThat(model.requests)
                .filteredOn(request -> request.prompt().contains("ECHO once"))
                .hasSize(1);
    }

    @Test
    void theHostsPageHasItsRoomsAndJobsAndOutlastsIt() throws Exception {
        configureTwoDispatchers();
        run("overview");
    }

    /** Configures a host whose dispatchers are Claude Code, on a model that does what {@link ScriptedDispatcher} says. */
    private void configureTwoDispatchers() throws IOException {
        AgentClis.configure(programs.environment, box, model);
        box.write("../shop/notes.txt", "");
        box.write("../.roomyx/host/config.json", """
                {"agents": [{"id": "main", "provider": "builtin:claude-code", "config": {"permission_mode": "acceptEdits"}},
                            {"id": "seat", "provider": "builtin:openai", "config": {"model": "scripted"}}],
                 "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main", "approvals": "ask"},
                                 {"id": "shop", "cwd": "~/shop", "agentRuntime": "main", "approvals": "ask"}]}""");
        model.script = new ScriptedDispatcher()::replyTo;
    }
}

package dev.roomyx.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.Briefing.Access;
import dev.roomyx.json.JsonObject;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.FakeModel;
import java.io.IOException;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the runtimes with a process and tools promise besides. */
@Tag("interop")
abstract class CliRuntimeContract extends AgentRuntimeContract {
    protected abstract AgentProvider provider();

    /** Calls by which a model would write {@code made.txt}, if it were let. */
    protected abstract List<FakeModel.Call> writes();

    /** The name of the tool by which it reads files. */
    protected abstract String readingTool();

    @Override
    protected AgentRuntime create(Supplier<Surroundings> surroundings) throws IOException {
        AgentClis.configure(environment, box, model);
        return provider().create(new JsonObject(), surroundings.get());
    }

    /** The full path of {@code made.txt}, since a seat does not start in the project. */
    protected String madeFile() {
        return box.dir.resolve("made.txt").toString();
    }

    /** Gives the user and the project an MCP server at this URL, and whatever else a seat must ignore. */
    protected void writeUsersSettings(URI server) throws IOException {
        box.write(
                ".mcp.json",
                "{\"mcpServers\":{\"mine\":{\"type\":\"http\",\"url\":\"" + server + "\",\"alwaysLoad\":true}}}");
        box.write(
                "../.codex/config.toml",
                box.read("../.codex/config.toml") + "[mcp_servers.mine]\nrequired = true\nurl = \"" + server + "\"\n");
    }

    @Test
    void aProcessThatDiesFailsItsTurnAndIsReported() {
        CompletableFuture<TurnResult> turn = hang(open(briefing(Access.TALK)));
        processes.get(0).descendants().forEach(ProcessHandle::destroyForcibly);
        processes.get(0).destroyForcibly();
        assertThat(turn.join().text()).contains("exited with code");
        assertThat(events).anyMatch(AgentEvent.Died.class::isInstance);
    }

    @ParameterizedTest
    @EnumSource(names = {"TALK", "READ"})
    void aSeatNeverWritesAndGetsNoneOfTheUsersServers(Access access) throws IOException {
        box.newRoom();
        try (RoomServer room = box.serve()) {
            writeUsersSettings(room.url());
            Iterator<FakeModel.Call> attempts = writes().iterator();
            model.script = request -> attempts.hasNext() ? attempts.next() : new FakeModel.Say("done");
            assertThat(open(briefing(access)).submit("write").join().text()).isEqualTo("done");
        }
        assertThat(box.dir.resolve("made.txt")).doesNotExist();
        assertThat(last().all()).doesNotContain("get_state");
        assertThat(model.requests.get(0).all().contains("\"name\":\"" + readingTool() + "\""))
                .isEqualTo(access == Access.READ);
    }
}

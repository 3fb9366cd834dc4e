package dev.roomyx.agent.acp;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Opens conversations with a {@link ScriptedAgent}. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class AcpFixture {
    protected final List<AgentEvent> events = new CopyOnWriteArrayList<>();
    protected final List<ProcessHandle> processes = new CopyOnWriteArrayList<>();
    protected final JsonObject config = new JsonObject();
    protected ScriptedAgent agent;
    protected Conversation conversation;

    @TempDir
    protected Path folder;

    /** Makes the agent. Its name decides its preset. */
    protected void install(String name) throws IOException {
        agent = new ScriptedAgent(Files.createTempDirectory(folder, "agent"), name);
        config.put("bin", agent.program.toString());
    }

    protected Briefing briefing(Briefing.Access access) {
        return Briefing.of("Be an otter.", folder, access);
    }

    protected Briefing withServer() {
        Briefing.McpServer server = new Briefing.McpServer("room", URI.create("http://127.0.0.1:9/mcp"), "secret");
        return briefing(Briefing.Access.WORK).equippedWith(List.of(server), List.of());
    }

    protected void open(Briefing briefing) {
        Surroundings surroundings = new Surroundings(Map.of("PATH", System.getenv("PATH")), processes::add);
        conversation = new AcpProvider().create(config, surroundings).open(briefing, events::add);
    }

    protected void openSeat(String name) throws IOException {
        install(name);
        open(briefing(Briefing.Access.TALK));
    }

    /** Has one turn, in which the agent says these chunks and ends with this result. */
    protected TurnResult turn(String result, String... chunks) throws InterruptedException {
        CompletableFuture<TurnResult> turn = conversation.submit("hello");
        JsonObject prompt = agent.next();
        Stream.of(chunks).forEach(agent::say);
        agent.respond(prompt, result);
        return turn.join();
    }

    protected static String textOf(JsonObject prompt) {
        return prompt.object("params").items("prompt", JsonObject.class).get(0).string("text");
    }

    @AfterEach
    void closeConversation() {
        if (conversation != null) {
            conversation.close();
        }
    }
}

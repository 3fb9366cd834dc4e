package dev.roomyx.agent.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.agent.ConversationLostException;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has roomyx send each kind of message that it has, and checks them against the schema of ACP's own npm package. */
@Tag("interop")
class AcpSchemaIT extends AcpFixture {
    @Test
    void everyMessagePassesTheOfficialSchema() throws Exception {
        config.put("model", "a/b");
        openSeat("opencode");
        CompletableFuture<TurnResult> turn = conversation.submit("hello");
        JsonObject prompt = agent.next();
        agent.ask("{'toolCallId':'1','kind':'execute'}");
        agent.send("{'id':7,'method':'terminal/create','params':{}}");
        agent.next();
        conversation.interrupt();
        agent.next();
        agent.ask("{'toolCallId':'2','kind':'execute'}");
        agent.respond(prompt, "{'stopReason':'cancelled'}");
        turn.join();
        List<JsonObject> sent = new ArrayList<>(agent.received);

        install("any");
        agent.on("session/load", request -> agent.fail(request, -32603, "Failure"));
        agent.on(
                "session/list",
                request -> agent.respond(
                        request,
                        request.object("params").has("cursor")
                                ? "{'sessions':[]}"
                                : "{'sessions':[],'nextCursor':'2'}"));
        assertThatThrownBy(() -> open(withServer().resuming("gone"))).isInstanceOf(ConversationLostException.class);
        sent.addAll(agent.received);

        assertThat(check(sent).ok().lines())
                .containsOnly(
                        "InitializeRequest",
                        "NewSessionRequest",
                        "SetSessionModeRequest",
                        "SetSessionConfigOptionRequest",
                        "PromptRequest",
                        "RequestPermissionResponse",
                        "Error",
                        "CancelNotification",
                        "LoadSessionRequest",
                        "ListSessionsRequest");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':1,'method':'session/new','params':{'cwd':'/','mcpServers':[]}}",
                "{'jsonrpc':'2.0','id':1,'method':'session/new','params':{'cwd':'/'}}",
                "{'jsonrpc':'2.0','id':1,'result':{'outcome':{'outcome':'selected'}}}"
            })
    void theCheckRefusesAWrongMessage(String message) throws Exception {
        assertThat(check(List.of(ScriptedAgent.json(message))).err()).contains("must have required property");
    }

    private Outcome check(List<JsonObject> messages) throws Exception {
        Sandbox box = new Sandbox(folder);
        Path file = box.write("messages.json", Json.compact(messages));
        return new Programs(box).script("acp-schema.mjs", file.toString()).finish();
    }
}

package dev.roomyx.agent.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.AgentSetupException;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Briefing.Access;
import dev.roomyx.agent.ConversationLostException;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcpStartTest extends AcpFixture {
    @Test
    void thePresetsAreFoundAndSayHowToGetThem() {
        assertThat(AcpPreset.all()).extracting(AcpPreset::ref).containsExactly("opencode", "copilot", "gemini", "qwen");
        assertThat(AcpPreset.find("codex")).isNull();
        assertThatThrownBy(() -> AcpPreset.find("gemini").runtime(null, new Surroundings(Map.of(), processes::add)))
                .hasMessage("Cannot find the program gemini. Install it with `npm install -g @google/gemini-cli`.");
    }

    @Test
    void aKnownProgramGetsItsPresetAndNoArgumentTwice() throws IOException {
        config.put("model", "big").put("extra_args", List.of("--acp", "--debug"));
        install("gemini");
        open(withServer());
        assertThat(agent.started("arguments"))
                .containsExactly("--acp", "--model=big", "--skip-trust", "--allowed-tools=mcp_room_*", "--debug");
        assertThat(agent.received.get(1).toString())
                .contains("{\"name\":\"Authorization\",\"value\":\"Bearer secret\"}");
    }

    @Test
    void anUnknownProgramGetsOnlyTheUsersArgumentsAndItsModelOverTheProtocol() throws IOException {
        config.put("model", "big").put("extra_args", List.of("serve"));
        openSeat("any");
        assertThat(agent.started("arguments")).containsExactly("serve");
        assertThat(agent.received.get(2).object("params").toString()).contains("\"configId\":\"m\",\"value\":\"big\"");
    }

    @Test
    void theUsersOwnSettingsInAVariableAreKept() throws IOException {
        config.put(
                "extra_env",
                new JsonObject().put("OPENCODE_CONFIG_CONTENT", "{\"model\":\"a/b\",\"default_agent\":\"build\"}"));
        openSeat("opencode");
        assertThat(agent.started("environment"))
                .anyMatch(line -> line.contains("{\"model\":\"a/b\",\"default_agent\":\"roomyx-seat\""));
    }

    @Test
    void aGeminiSeatGetsTheVariablesThatItWouldNotReadInAnUntrustedFolder() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve(".gemini")).resolve(".env"), """
                # NOT=this
                export QUOTED="a # b" # comment
                PLAIN = c # comment
                SET=file
                GEMINI_RESTRICTED_MODE=false
                """);
        config.put("extra_env", new JsonObject().put("HOME", folder.toString()).put("SET", "user"));
        openSeat("gemini");
        assertThat(agent.started("environment"))
                .contains("QUOTED=a # b", "PLAIN=c", "SET=user", "GEMINI_RESTRICTED_MODE=true")
                .doesNotContain("NOT=this");
    }

    @ParameterizedTest
    @CsvSource({"gemini", "qwen"})
    void aProjectIsRefusedIfItsPathWouldLetTheAgentIntoOtherFolders(String name) throws IOException {
        install(name);
        assertThatThrownBy(() -> open(Briefing.of("", folder.resolve("a,b"), Access.READ)))
                .isInstanceOf(AgentSetupException.class)
                .hasMessageContainingAll("a,b", "Rename the folder");
        assertThat(processes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"TALK", "READ"})
    void aSeatOfAnUnknownProgramHasItsSessionInAnEmptyFolder(Access access) throws IOException {
        install("any");
        open(briefing(access));
        Path session = Path.of(agent.received.get(1).object("params").string("cwd"));
        assertThat(session).isEmptyDirectory();
        conversation.close();
        assertThat(session).doesNotExist();
    }

    @Test
    void replayedHistoryIsNoEvent() throws Exception {
        install("any");
        agent.on("session/load", request -> {
            agent.say("old");
            agent.update("{'sessionUpdate':'tool_call','toolCallId':'1','title':'old'}");
            agent.respond(request, "{}");
        });
        open(briefing(Access.WORK).resuming(ScriptedAgent.SESSION));
        TurnResult result = turn("{'stopReason':'end_turn'}", "new");
        assertThat(events).containsExactly(new AgentEvent.Text("new"), result);
    }

    @ParameterizedTest
    @CsvSource({"-32002, s1, true", "-32603, s2, true", "-32603, s1, false"})
    void aConversationIsLostOnlyIfTheAgentNoLongerHasIt(int code, String listed, boolean lost) throws IOException {
        install("any");
        agent.on("session/load", request -> agent.fail(request, code, "Failure"));
        agent.on(
                "session/list",
                request -> agent.respond(
                        request,
                        request.object("params").has("cursor")
                                ? "{'sessions':[{'sessionId':'" + listed + "'}]}"
                                : "{'sessions':[],'nextCursor':'2'}"));
        assertThatThrownBy(() -> open(briefing(Access.WORK).resuming(ScriptedAgent.SESSION)))
                .isExactlyInstanceOf(lost ? ConversationLostException.class : RoomyxException.class);
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {"{'protocolVersion':2}, speaks version 2", "{'protocolVersion':1}, cannot use MCP servers"})
    void anAgentThatLacksSomethingIsRefused(String handshake, String message) throws IOException {
        install("any");
        agent.answer("initialize", handshake);
        assertThatThrownBy(() -> open(withServer()))
                .isInstanceOf(AgentSetupException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aMissingLoginSaysHowToMendIt() throws IOException {
        install("copilot");
        agent.on("session/new", request -> agent.fail(request, -32000, "Who are you?"));
        assertThatThrownBy(() -> open(briefing(Access.TALK)))
                .isInstanceOf(AgentSetupException.class)
                .hasMessageContaining("Run `copilot login`");
    }

    @Test
    void aProgramThatNeverAnswersIsEnded() throws IOException {
        install("any");
        config.put("initialize_timeout_ms", 1000);
        agent.on("initialize", request -> {});
        assertThatThrownBy(() -> open(briefing(Access.TALK)))
                .hasMessage("any did not start: no answer to initialize within 1 s.");
        assertThat(processes).noneMatch(Programs::isRunning);
        assertThat(events).isEmpty();
    }
}

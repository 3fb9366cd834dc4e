package dev.roomyx.agent.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Briefing.Access;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcpPermissionsTest extends AcpFixture {
    private static final String COMMAND = "{'toolCallId':'1','kind':'execute','title':'room_post'}";

    private static String reading(Path file) {
        return "{'toolCallId':'r','kind':'read','locations':[{'path':'" + file + "'}]}";
    }

    @Test
    void anAgentThatStopsAtARefusalIsToldToGoOn() throws Exception {
        openSeat("gemini");
        CompletableFuture<TurnResult> turn = conversation.submit("hello");
        JsonObject first = agent.next();
        agent.say("I will run it.");
        assertThat(agent.ask(COMMAND)).isEqualTo("no");
        agent.respond(first, "{'stopReason':'end_turn','usage':{'inputTokens':1,'outputTokens':2}}");
        JsonObject second = agent.next();
        assertThat(textOf(second)).contains("refused");
        agent.say("My answer.");
        agent.respond(second, "{'stopReason':'end_turn','usage':{'inputTokens':10,'outputTokens':20}}");
        assertThat(turn.join()).isEqualTo(new TurnResult(TurnResult.Status.COMPLETED, "My answer.", new Usage(11, 22)));
        assertThat(events).filteredOn(TurnResult.class::isInstance).hasSize(1);
    }

    @Test
    void anAgentThatKeepsAskingFailsItsTurn() throws Exception {
        openSeat("any");
        CompletableFuture<TurnResult> turn = conversation.submit("hello");
        for (int count = 0; count < 4; count++) {
            JsonObject prompt = agent.next();
            agent.ask(COMMAND);
            agent.respond(prompt, "{'stopReason':'end_turn'}");
        }
        assertThat(turn.join().text()).contains("kept asking");
    }

    @ParameterizedTest
    @CsvSource({"TALK, no", "READ, yes"})
    void onlyASeatThatMayReadReadsAndOnlyItsDirectory(Access access, String answer) throws Exception {
        install("any");
        Path project = Files.createDirectory(folder.resolve("project"));
        Path outside = Files.writeString(folder.resolve("diary"), "");
        open(Briefing.of("", project, access));
        CompletableFuture<TurnResult> unused = conversation.submit("hello");
        agent.next();
        Path note = Files.writeString(project.resolve("note"), "");
        assertThat(agent.ask(reading(note))).isEqualTo(answer);
        assertThat(agent.ask(reading(project.resolve("missing/note")))).isEqualTo(answer);
        assertThat(agent.ask(reading(project.resolve("missing/../../diary")))).isEqualTo("no");
        assertThat(agent.ask(reading(note).replace("'read'", "'edit'"))).isEqualTo("no");
        assertThat(agent.ask(reading(project.resolve("../diary")))).isEqualTo("no");
        assertThat(agent.ask(reading(Files.createSymbolicLink(project.resolve("link"), outside))))
                .isEqualTo("no");
        assertThat(agent.ask("{'toolCallId':'2','kind':'read'}")).isEqualTo("no");
    }

    @Test
    void aWorkerMayUseOnlyTheToolsOfItsServers() throws Exception {
        install("any");
        open(withServer());
        assertThat(agent.ask("{'toolCallId':'0','title':'room_post'}")).isEqualTo("cancelled");
        CompletableFuture<TurnResult> unused = conversation.submit("hello");
        agent.next();
        assertThat(agent.ask(COMMAND)).isEqualTo("no");
        assertThat(agent.ask("{'toolCallId':'2','title':'room_post'}")).isEqualTo("yes");
        assertThat(agent.ask("{'toolCallId':'3','title':'{}','name':'mcp__room__post'}"))
                .isEqualTo("yes");
        assertThat(agent.ask("{'toolCallId':'4','title':'room_post; touch x'}")).isEqualTo("no");
        agent.update("{'sessionUpdate':'tool_call','toolCallId':'5','title':'mine-room_post'}");
        assertThat(agent.ask("{'toolCallId':'5','title':'room_post'}")).isEqualTo("no");
    }
}

package dev.roomyx.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.agent.claude.ClaudeProvider;
import dev.roomyx.agent.codex.CodexProvider;
import dev.roomyx.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each CLI's words for a conversation that it no longer has become a typed cause. The CLIs are shell scripts here. */
@Timeout(30)
class LostConversationTest {
    private final BlockingQueue<AgentEvent> events = new LinkedBlockingQueue<>();

    @TempDir
    Path folder;

    private Conversation resume(AgentProvider provider, String script) throws IOException {
        Path program = Files.writeString(folder.resolve("cli"), "#!/bin/sh\n[ \"$1\" = --version ] && exit\n" + script);
        program.toFile().setExecutable(true);
        return provider.create(
                        new JsonObject().put("bin", program.toString()), new Surroundings(Map.of(), process -> {}))
                .open(Briefing.of("", folder, Briefing.Access.WORK).resuming("gone"), events::add);
    }

    @Test
    void claudeCodeSaysSoInAResultAndOnExit() throws Exception {
        try (Conversation unused = resume(new ClaudeProvider(), """
                echo '{"type":"result","is_error":true,"errors":["No conversation found with session ID: gone"]}'
                echo 'No conversation found with session ID: gone' >&2
                exit 1
                """)) {
            assertThat(((TurnResult) events.take()).problem()).isEqualTo(TurnResult.Problem.CONVERSATION_LOST);
            assertThat(((AgentEvent.Died) events.take()).problem()).isEqualTo(TurnResult.Problem.CONVERSATION_LOST);
        }
    }

    @Test
    void codexRefusesToResume() {
        assertThatThrownBy(() -> resume(new CodexProvider(), """
                read initialize; echo '{"id":1,"result":{}}'
                read initialized; read resume
                echo '{"id":2,"error":{"message":"no rollout found for thread id gone"}}'
                read end
                """)).isInstanceOf(ConversationLostException.class);
    }
}

package dev.roomyx.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.agent.claude.ClaudeProvider;
import dev.roomyx.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How the lines of a child process reach a turn, shown with a script in the place of Claude Code. */
@Timeout(60)
class JsonProcessTest {
    private static final String RESULT = "{\"type\":\"result\",\"result\":\"hello\"}";

    private final List<ProcessHandle> processes = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Conversation answeringWith(String lines, Consumer<AgentEvent> listener) throws IOException {
        Path program = Files.writeString(
                folder.resolve("agent"), "#!/bin/sh\nread -r input || exit\necho '" + lines + "'\nread -r input\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        return new ClaudeProvider()
                .create(new JsonObject().put("bin", program.toString()), new Surroundings(Map.of(), processes::add))
                .open(Briefing.of("", folder, Briefing.Access.TALK), listener);
    }

    @Test
    void noticesAndUnknownMessagesAreSkipped() throws IOException {
        String lines = "An update is available\n[1]\n{\"news\":1}\n{\"type\":\"assistant\"}\n" + RESULT;
        try (Conversation conversation = answeringWith(lines, event -> {})) {
            assertThat(conversation.submit("hi").join().text()).isEqualTo("hello");
        }
    }

    @Test
    void aResultOfTheWrongShapeFailsTheTurnWithTheCauseAndEndsTheProcess() throws IOException {
        try (Conversation conversation = answeringWith("{\"type\":\"result\",\"result\":5}", event -> {})) {
            TurnResult result = conversation.submit("hi").join();
            assertThat(result.status()).isEqualTo(TurnResult.Status.FAILED);
            assertThat(result.text()).contains("a message from agent", "\"result\" must be a string");
            await().until(() -> !processes.get(0).isAlive());
        }
    }

    @Test
    void aListenerThatThrowsFailsTheTurnWithTheCause() throws IOException {
        Consumer<AgentEvent> broken = event -> {
            throw new IllegalStateException("the listener broke");
        };
        try (Conversation conversation = answeringWith(RESULT, broken)) {
            assertThat(conversation.submit("hi").join().text()).contains("the listener broke");
        }
    }
}

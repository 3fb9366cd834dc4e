package dev.roomyx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Completion offers agents where one is due. */
class AgentCompletionTest {
    private Sandbox box;

    @BeforeEach
    void defineAnAgent(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.write("../.roomyx/config.json", "{\"agents\": [{\"id\": \"mine\", \"provider\": \"builtin:codex\"}]}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ask --agent",
                "ask Why? --agent codex --agent",
                "review --agent",
                "run r.jsonl --agent",
                "eval --judge",
                "agents",
                "agents --use codex"
            })
    void theUsersAndTheBuiltInAgentsAreOfferedAndNoFiles(String words) {
        Outcome offer = box.run("complete-value -- " + words);

        assertThat(offer.out().lines()).startsWith("mine").contains("claude-code", "gemini", "ollama:", "openrouter:");
        assertThat(offer.code()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ask --agent codex", "ask --context", "host onboard --agent"})
    void nothingIsOfferedElsewhere(String words) {
        assertThat(box.run("complete-value -- " + words).ok()).isEmpty();
    }
}

package dev.roomyx.debate;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.Message;
import dev.roomyx.log.Turn;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RealModelServer;
import dev.roomyx.testing.RoomLogAssert;
import dev.roomyx.testing.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A short debate on a pretrained model, through the launcher and each real server. What the model decides is chance. */
@Tag("interop")
@Timeout(value = 22, unit = TimeUnit.MINUTES)
class RealModelIT {

    @ParameterizedTest
    @CsvSource({"ollama, ollama", "llama, openai"})
    void aPretrainedModelHoldsARound(String server, String agent, @TempDir Path root) throws Exception {
        Sandbox box = new Sandbox(root);
        Programs programs = new Programs(box);
        try (RealModelServer modelServer = RealModelServer.start(programs, server)) {
            programs.environment.putAll(
                    Map.of("OLLAMA_HOST", modelServer.address(), "OPENAI_BASE_URL", modelServer.address()));
            // With a bar of 0 every candidate passes, and no seat can withdraw the owner's. So the vote is always
            // reached.
            box.run("room new r.jsonl --roster ann:Ann,bo:Bo --pass 0 --fail 0 --goal", "Pick a name for a bakery.")
                    .ok();
            box.run("room append r.jsonl --from owner --kind pitch --body", "Call it The Warm Loaf.")
                    .ok();
            Outcome end = programs.roomyx("run r.jsonl --max-rounds 1 --agent " + agent + ":" + RealModelServer.MODEL)
                    .finish(Duration.ofMinutes(20));

            List<Message> messages = RoomLogAssert.messagesOf(box.log());
            assertThat(messages)
                    .as("the log after %s", end)
                    .last()
                    .extracting(message -> message.marks().stop())
                    .isIn("met", "max_rounds");
            assertThat(messages.stream()
                            .map(Message::turn)
                            .filter(turn -> turn != null && turn.outcome().equals(Turn.SPOKE)))
                    .allMatch(turn -> turn.tokens() > 0)
                    .extracting(Turn::phase)
                    .contains("pitch", "score", "vote");
            assertThatLog(box.log()).isSound();
        }
    }
}

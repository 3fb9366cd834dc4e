package dev.roomyx.owner;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.CommandKind;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnerInboxTest {
    @Test
    void recordingSucceedsIfAnotherClientAcknowledgesTheCommandMeanwhile(@TempDir Path root) throws IOException {
        Sandbox box = new Sandbox(root);
        box.newRoom();
        OwnerQueue queue = new OwnerQueue(box.room(), box.clock);
        String id = queue.post(Order.of(CommandKind.CONSTRAINT, "No Kafka.")).id();

        Acknowledged result = queue.recordAndAck(id, () -> {
            queue.ack(id);
            return box.room().lock();
        });

        assertThat(result).isEqualTo(new Acknowledged(id, 1L));
        assertThatLog(box.log()).hasBodies("No Kafka.");
    }
}

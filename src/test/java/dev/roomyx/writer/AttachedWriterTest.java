package dev.roomyx.writer;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CommandKind;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class AttachedWriterTest {
    private final Logger logger = (Logger) LoggerFactory.getLogger(AttachedWriter.class);
    private final ListAppender<ILoggingEvent> logged = new ListAppender<>();
    private Sandbox box;
    private OwnerQueue queue;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        queue = new OwnerQueue(box.room(), box.clock);
        logged.start();
        logger.addAppender(logged);
    }

    @AfterEach
    void stopListening() {
        logger.detachAppender(logged);
    }

    private AttachedWriter attach(Consumer<OwnerCommand> beforeAccepting) {
        return AttachedWriter.attach(box.room(), box.workspace().guard(), box.clock, new OwnerCommandHandler() {
            @Override
            public Order accept(OwnerCommand command) {
                beforeAccepting.accept(command);
                return command.order();
            }

            @Override
            public void recorded(OwnerCommand command, long seq) {}
        });
    }

    /** Attaches a handler that fails with an I/O error for each of {@code reasons} in turn, and then accepts. */
    private AttachedWriter attachFailingWith(Queue<String> reasons, Function<IOException, RuntimeException> wrapper) {
        return attach(command -> {
            String reason = reasons.poll();
            if (reason != null) {
                throw wrapper.apply(new IOException(reason));
            }
        });
    }

    private void queueAndAwait(String body) {
        queue.enqueue(Order.of(CommandKind.CONSTRAINT, body));
        await().until(() -> queue.pending().isEmpty());
    }

    @Test
    void theWatcherLogsARunOfTheSameFailureOnce() {
        Queue<String> reasons = new ConcurrentLinkedQueue<>(List.of("bad disk", "bad disk", "full disk"));
        try (AttachedWriter writer = attachFailingWith(reasons, e -> RoomyxException.cannot("read", box.log(), e))) {
            queueAndAwait("first");
            reasons.add("full disk");
            queueAndAwait("second");
        }

        assertThatLog(box.log()).hasBodies("first", "second");
        assertThat(logged.list)
                .extracting(ILoggingEvent::getFormattedMessage)
                .satisfiesExactly(
                        first -> assertThat(first).contains("bad disk"),
                        another -> assertThat(another).contains("full disk"),
                        afterASuccess -> assertThat(afterASuccess).contains("full disk"));
    }

    @Test
    void theWatcherOutlivesAnUnexpectedFailure() {
        try (AttachedWriter writer =
                attachFailingWith(new ArrayDeque<>(List.of("surprise")), UncheckedIOException::new)) {
            queueAndAwait("first");
        }

        assertThatLog(box.log()).hasBodies("first");
        assertThat(logged.list)
                .singleElement()
                .extracting(ILoggingEvent::getThrowableProxy)
                .isNotNull();
    }

    @Test
    void aCommandWhoseTargetCannotBeReadStaysQueued() {
        box.say("ann", "Use Postgres.", "--kind pitch");
        queue.enqueue(new Order(CommandKind.VETO, "no", 1L, null, List.of()));

        // An interrupt makes the next read of the log fail with an IOException.
        Throwable failure =
                catchThrowable(() -> attach(command -> Thread.currentThread().interrupt()));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(failure).hasMessageStartingWith("Cannot read").hasCauseInstanceOf(IOException.class);
        assertThat(queue.pending()).hasSize(1);
    }
}

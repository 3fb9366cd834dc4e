package dev.roomyx.platform.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.BlockedCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every waiter's own time-out is an hour, so that none can hide a wake-up that was lost. */
class FileWatchTest {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private Path file;
    private FileWatch watch;

    @BeforeEach
    void setUp(@TempDir Path root) {
        file = root.resolve("watched");
        watch = new FileWatch(List.of(file));
    }

    @AfterEach
    void releaseWaiters() {
        watch.close();
    }

    private CompletableFuture<Boolean> startWaiting(List<FileStamp> mark) {
        long deadline = System.nanoTime() + Duration.ofHours(1).toNanos();
        return BlockedCall.start(() -> watch.awaitChange(mark, deadline));
    }

    @Test
    void aWaiterIsNotHeldUpByOneWhoHasSeenTheChangeAlready() throws IOException {
        List<FileStamp> before = watch.mark();
        Files.writeString(file, "changed");
        CompletableFuture<Boolean> upToDate = startWaiting(watch.mark());

        assertThat(startWaiting(before)).succeedsWithin(PATIENCE).isEqualTo(true);
        assertThat(upToDate).isNotDone();
    }

    @Test
    void aChangeWakesEveryWaiter() throws IOException {
        List<CompletableFuture<Boolean>> waiters =
                Stream.generate(() -> startWaiting(watch.mark())).limit(5).toList();
        Files.writeString(file, "changed");

        assertThat(waiters)
                .allSatisfy(
                        waiter -> assertThat(waiter).succeedsWithin(PATIENCE).isEqualTo(true));
    }

    @Test
    void closingReleasesEveryWaiter() {
        List<CompletableFuture<Boolean>> waiters =
                Stream.generate(() -> startWaiting(watch.mark())).limit(5).toList();
        watch.close();

        assertThat(waiters)
                .allSatisfy(
                        waiter -> assertThat(waiter).succeedsWithin(PATIENCE).isEqualTo(false));
    }
}

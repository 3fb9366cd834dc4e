package dev.roomyx.cli.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.Sleeper;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads what is piped into a command that was not told to expect it. A pipe that stays open and silent is not waited for. */
final class PipedInput {
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(3);
    private static final Duration LATER_PATIENCE = Duration.ofSeconds(15);
    private static final int CHUNK_BYTES = 1 << 16;
    private static final byte[] END = new byte[0];

    private PipedInput() {}

    /**
     * Returns the bytes on stdin, which are none if that is a terminal. It says so if it gives up on an open pipe.
     *
     * @throws RoomyxException if there are more than {@code limitMiB}
     */
    static byte[] read(CommandEnvironment environment, int limitMiB) {
        if (!environment.hasPipedStdin()) {
            return END;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] chunk;
        do {
            Duration patience = bytes.size() == 0 ? FIRST_PATIENCE : LATER_PATIENCE;
            chunk = nextChunk(environment.in(), patience);
            if (chunk == null) {
                environment.note("Note: stdin is open and has been silent for " + patience.toSeconds()
                        + " s, so the room goes on with " + (bytes.size() == 0 ? "nothing from it" : "what has come")
                        + ". `--context -` waits for its end.");
                break;
            }
            bytes.writeBytes(chunk);
            if (bytes.size() > limitMiB << 20) {
                throw new RoomyxException("stdin is larger than the limit of " + limitMiB + " MiB.");
            }
        } while (chunk.length > 0);
        return bytes.toByteArray();
    }

    /** Says so if bytes are waiting on a stdin that the command will not read. It does not block. */
    static void noteIfUnread(CommandEnvironment environment) {
        try {
            if (environment.hasPipedStdin() && environment.in().available() > 0) {
                environment.note(
                        "Note: stdin is not read without a question. To hand it to the seats, add one, or `--context -`.");
            }
        } catch (IOException closed) {
            // A program may start roomyx with no stdin at all.
        }
    }

    /** Returns the next bytes, none at the end of the input, or {@code null} if nothing comes in time. */
    private static byte @Nullable [] nextChunk(InputStream in, Duration patience) {
        FutureTask<byte[]> reading = new FutureTask<>(() -> {
            byte[] buffer = new byte[CHUNK_BYTES];
            return Arrays.copyOf(buffer, Math.max(0, in.read(buffer)));
        });
        DaemonThreads.start("stdin", reading);
        try {
            return reading.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException silent) {
            return null;
        } catch (ExecutionException closed) {
            // A program may start roomyx with no stdin at all.
            return END;
        } catch (InterruptedException e) {
            throw Sleeper.interrupted(e);
        }
    }
}

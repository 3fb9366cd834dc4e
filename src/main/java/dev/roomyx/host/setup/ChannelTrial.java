package dev.roomyx.host.setup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.channel.Channel;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.DispatcherConfig.ChannelConfig;
import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.text.SafeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** Opens a channel on a copy of its dispatcher's files, and closes it at once. No host may be running. */
final class ChannelTrial {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private ChannelTrial() {}

    /**
     * Runs the trial, and returns how far the channel got.
     *
     * @throws RoomyxException if the channel throws or hangs
     */
    static String run(ChannelConfig channel, Path stateFolder, Map<String, String> environment) {
        try (ScratchFolder scratch = new ScratchFolder("roomyx-doctor")) {
            TrialChannelHost host = new TrialChannelHost(scratch.path(), environment);
            if (Files.isDirectory(stateFolder)) {
                FileSystemUtils.copyRecursively(stateFolder, host.stateFolder());
            }
            CompletableFuture.runAsync(() -> openAndClose(channel, host), task -> DaemonThreads.start("trial", task))
                    .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join();
            return "it opens";
        } catch (IOException e) {
            throw RoomyxException.cannot("copy", stateFolder, e);
        } catch (CompletionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            if (isRefusal(cause)) {
                return "it opens as far as its first message, which is left for the host";
            }
            if (cause instanceof TimeoutException) {
                throw new RoomyxException("it did not open and close within " + PATIENCE.toSeconds() + " s", e);
            }
            throw new RoomyxException("it fails when it is opened and closed: " + describe(cause), e);
        }
    }

    private static void openAndClose(ChannelConfig config, TrialChannelHost host) {
        Channel channel = config.provider().open(config.config(), host);
        requireNonNull(channel, "open() returned null").close();
    }

    private static boolean isRefusal(@Nullable Throwable failure) {
        return failure != null
                && (failure instanceof TrialChannelHost.RefusedException || isRefusal(failure.getCause()));
    }

    /** Words what a plugin has thrown. Only a message of ours is sure to make sense without the exception's name. */
    static String describe(Throwable failure) {
        return SafeText.excerpt(failure instanceof RoomyxException own ? own.getMessage() : failure.toString(), 300);
    }
}

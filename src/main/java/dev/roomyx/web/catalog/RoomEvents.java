package dev.roomyx.web.catalog;

import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.FileStamp;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.workspace.Room;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/**
 * Tells open pages, by server-sent events, that their room has changed. An event holds nothing: the page asks for what it
 * lacks, so it loses and doubles nothing whenever it connects. One thread looks at the files of all rooms, and a page holds none.
 */
@Service
public final class RoomEvents {
    private static final long POLL_MILLIS = 25;

    /** A page that has gone is noticed only when something is written to it. */
    private static final long POLLS_PER_HEARTBEAT = 400;

    private static final class Watch {
        private final Room room;
        private final Path failure;
        private List<?> lastSeen = List.of();

        Watch(Room room) {
            this.room = room;
            Path folder = room.workspace().convened().folder().resolve(room.id());
            this.failure = new ConvenedRoom(room.id(), room.log().path(), folder).failure();
        }
    }

    private final Map<SseEmitter, Watch> pages = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("room-events"));
    private long polls;

    public RoomEvents() {
        ScheduledFuture<?> unused =
                thread.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Returns a stream that has an event named {@code changed} at once, and another after each change. */
    public SseEmitter watch(Room room) {
        SseEmitter page = new SseEmitter(0L);
        page.onCompletion(() -> pages.remove(page));
        pages.put(page, new Watch(room));
        return page;
    }

    private void poll() {
        boolean heartbeat = ++polls % POLLS_PER_HEARTBEAT == 0;
        Map<Path, List<?>> states = new HashMap<>();
        pages.forEach((page, watch) -> {
            try {
                List<?> state = states.computeIfAbsent(watch.room.log().path(), path -> stateOf(watch));
                if (!state.equals(watch.lastSeen)) {
                    watch.lastSeen = state;
                    page.send(SseEmitter.event().name("changed").data(""));
                } else if (heartbeat) {
                    page.send(SseEmitter.event().comment(""));
                }
            } catch (IOException | IllegalStateException gone) {
                pages.remove(page);
            }
        });
    }

    /** Differs from an earlier one if the log, the progress, the commands, an outside seat's turn, the failure or the dispatcher has changed. */
    private static List<?> stateOf(Watch watch) {
        Room room = watch.room;
        Path log = room.log().path();
        List<Path> files = new ArrayList<>(List.of(
                log,
                SidecarFile.PROGRESS.of(log),
                SidecarFile.COMMANDS.of(log),
                SidecarFile.STOP.of(log),
                watch.failure));
        Path turns = SidecarFile.TURNS.of(log);
        for (String seat : Objects.requireNonNullElse(turns.toFile().list(), new String[0])) {
            files.add(turns.resolve(seat));
        }
        return List.of(
                room.log().hasDispatcher(),
                files.stream().map(RoomEvents::stampOf).toList());
    }

    private static Optional<FileStamp> stampOf(Path file) {
        try {
            return Files.exists(file) ? Optional.of(FileStamp.of(file)) : Optional.empty();
        } catch (IOException deletedMeanwhile) {
            return Optional.empty();
        }
    }

    /** Ends the streams before the server waits for its open requests. */
    @EventListener(ContextClosedEvent.class)
    void close() {
        thread.shutdown();
        pages.keySet().forEach(SseEmitter::complete);
    }
}

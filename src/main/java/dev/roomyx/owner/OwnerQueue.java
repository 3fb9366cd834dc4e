package dev.roomyx.owner;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.text.Timestamps;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * The file {@code <log>.commands}. Each change replaces it whole, under its own lock, and is on disk before the call
 * returns; so readers need no lock, and the queue outlives any process.
 */
public final class OwnerQueue implements OwnerInbox {
    private static final int FORMAT = 1;
    private static final int MAX_PENDING = 32;
    private static final int MAX_BODY_BYTES = 4 << 20;

    /** Every reader of the queue holds all of it in memory, several times over. */
    private static final int MAX_PENDING_BYTES = 8 << 20;

    private final RoomLog log;
    private final Clock clock;

    public OwnerQueue(RoomLog log, Clock clock) {
        this.log = log;
        this.clock = clock;
    }

    @Override
    public Posted post(Order order) {
        String id = enqueue(order).id();
        if (log.hasDispatcher()) {
            return new Posted(id, Posted.Status.QUEUED, null);
        }
        return new Posted(
                id,
                Posted.Status.QUEUED,
                "No dispatcher is attached. The command waits until one reads and acknowledges it.");
    }

    /**
     * Checks an order against the log, and queues it under a new id.
     *
     * @throws RoomyxException if the order is invalid or larger than 4 MiB, or 32 commands or 8 MiB of them are pending
     */
    public OwnerCommand enqueue(Order order) {
        if (Json.toBytes(order).length > MAX_BODY_BYTES) {
            throw new RoomyxException("The command is past the limit of 4 MiB.");
        }
        if (order.isStructured() || order.body().isBlank()) {
            try (LogSnapshot snapshot = log.snapshot()) {
                order.check(snapshot);
            }
        }
        String id =
                "cmd-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        OwnerCommand command = new OwnerCommand(id, order, Timestamps.now(clock));
        update(pending -> {
            if (pending.size() >= MAX_PENDING) {
                throw new RoomyxException("The queue is at its limit of " + MAX_PENDING
                        + " pending owner commands. The dispatcher must acknowledge some first.");
            }
            pending.add(command);
            long bytes = pending.stream()
                    .mapToLong(each -> Json.toBytes(each.order()).length)
                    .sum();
            if (bytes > MAX_PENDING_BYTES) {
                throw new RoomyxException("With this command the queue would pass its limit of 8 MiB of pending owner"
                        + " commands. The dispatcher must acknowledge some first.");
            }
        });
        return command;
    }

    @Override
    public List<OwnerCommand> pending() {
        return requireNonNullElse(JsonFile.read(file(), "owner queue", OwnerQueue::commandsIn), List.of());
    }

    private static List<OwnerCommand> commandsIn(JsonObject json) {
        return JsonFile.requireVersion(json, "version", FORMAT).list("pending", OwnerCommand::fromJson);
    }

    @Override
    public void ack(String id) {
        update(pending -> {
            if (!pending.removeIf(command -> command.id().equals(id))) {
                throw new RoomyxException(
                        "No pending owner command has the id " + id + ": it is unknown, or was acknowledged already.");
            }
        });
    }

    /** Like {@link #ack}, but does nothing if the command is not pending. */
    public void removeIfPending(String id) {
        update(pending -> pending.removeIf(command -> command.id().equals(id)));
    }

    private void update(Consumer<List<OwnerCommand>> change) {
        Path file = file();
        try (OsLock lock = OsLock.tryAcquire(OsLock.mutexOf(file), Duration.ofSeconds(5))) {
            if (lock == null) {
                throw new RoomyxException("Another process has kept " + file + " locked for 5 seconds. Try again.");
            }
            List<OwnerCommand> pending = new ArrayList<>(pending());
            change.accept(pending);
            AtomicFile.at(file)
                    .asPrivateAs(log.path())
                    .write(Json.compact(new JsonObject().put("version", FORMAT).put("pending", pending)) + "\n");
        }
    }

    private Path file() {
        return SidecarFile.COMMANDS.of(log.path());
    }
}

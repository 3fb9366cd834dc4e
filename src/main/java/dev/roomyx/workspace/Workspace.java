package dev.roomyx.workspace;

import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.mcp.client.FallbackOwnerInbox;
import dev.roomyx.mcp.client.RoomClient;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.registry.AccessToken;
import dev.roomyx.registry.ConvenedRooms;
import dev.roomyx.registry.RegistryService;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.registry.Sighting;
import dev.roomyx.writer.WriterGuard;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The services that work on one project's rooms. Making them reads no file, so a one-shot command pays only for what it uses. */
public final class Workspace {
    private final Clock clock;
    private final RoomLogService logs;
    private final AccessToken token;
    private final RegistryService registry;
    private final WriterGuard guard;
    private final @Nullable String tokenVariable;
    private final Consumer<String> notes;

    /**
     * Works with the file {@code registry}, which need not exist.
     *
     * @param token the value of {@code ROOMYX_TOKEN}, if set
     * @param notes takes what the user should know, a sentence at a time
     */
    public Workspace(Path registry, @Nullable String token, Clock clock, Consumer<String> notes) {
        Path file = registry.toAbsolutePath().normalize();
        this.clock = clock;
        this.tokenVariable = token;
        this.notes = notes;
        this.logs = new RoomLogService(clock, notes);
        this.token = new AccessToken(file, token);
        this.registry = new RegistryService(file, logs, RoomClient.probe(this.token), clock);
        this.guard = new WriterGuard(this.registry, clock, notes);
    }

    /** Returns the same services around another registry. */
    public Workspace withRegistry(Path file) {
        return file.equals(registry.file()) ? this : new Workspace(file, tokenVariable, clock, notes);
    }

    public Clock clock() {
        return clock;
    }

    public RoomLogService logs() {
        return logs;
    }

    public AccessToken token() {
        return token;
    }

    public RegistryService registry() {
        return registry;
    }

    public ConvenedRooms convened() {
        return new ConvenedRooms(registry.file());
    }

    public WriterGuard guard() {
        return guard;
    }

    /**
     * Runs {@code work} on a room's inbox. That is the file, unless the log's server knows more: the npm package's has its
     * own queue, and one of ours with a dispatcher attached can answer a post at once.
     */
    public <T> T withInbox(RoomLog log, Function<OwnerInbox, T> work) {
        OwnerQueue file = new OwnerQueue(log, clock);
        List<RoomEntry> entries = registry.entriesFor(log.path());
        boolean fileIsAll = entries.isEmpty() || (entries.get(0).isServedByUs() && !log.hasDispatcher());
        Sighting server = fileIsAll ? null : registry.serverOf(log.path());
        if (server == null) {
            return work.apply(file);
        }
        try (RoomClient client = new RoomClient(server.entry().url(), token.find())) {
            return work.apply(new FallbackOwnerInbox(file, client));
        }
    }
}

package dev.roomyx.writer;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Draft;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.Receipt;
import dev.roomyx.log.Repair;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Roster;
import dev.roomyx.registry.RegistryService;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.registry.Sighting;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a room to one writer, across processes. Every decision is made under the log's lock. */
public final class WriterGuard {
    public static final Duration DEFAULT_TTL = Duration.ofMinutes(15);

    private final RegistryService registry;
    private final Clock clock;
    private final Consumer<String> notes;

    /** Gives {@code notes} what a writer should know, a sentence at a time. */
    public WriterGuard(RegistryService registry, Clock clock, Consumer<String> notes) {
        this.registry = registry;
        this.clock = clock;
        this.notes = notes;
    }

    /** Locks the log for the holder of {@code token}, whose claim is renewed; with no token, only if nobody has the log. */
    public LogWriter lock(RoomLog log, @Nullable String token) {
        RoomEntry server = token == null ? requireNoAttachedServer(log) : null;
        LogWriter writer = log.lock();
        try {
            WriterState state = requireNoDispatcherProcess(writer);
            if (token != null) {
                state.requireClaim(token).usedNow(clock).write(log.path(), clock);
            } else {
                state.requireNoHeldClaim();
                state.requireNoLeftover();
            }
        } catch (RuntimeException e) {
            writer.close();
            throw e;
        }
        if (server != null) {
            notes.accept("Note: room " + server.id() + " is serving this log.");
        }
        return writer;
    }

    /** Appends in spite of a stale lease or lapsed claim, says so in a last message, and leaves neither behind. */
    public List<Receipt> takeOver(RoomLog log, List<Draft> drafts) {
        requireNoAttachedServer(log);
        try (LogWriter writer = log.lock()) {
            WriterState state = requireNoDispatcherProcess(writer);
            state.requireNoHeldClaim();
            List<Draft> batch = new ArrayList<>(drafts);
            batch.add(ownerNote("--take-over: " + drafts.size() + " message(s) appended to " + log.path()
                    + " with no live writer " + state.describeLeftover()));
            List<Receipt> receipts = writer.append(batch);
            state.clearLeftovers();
            return receipts;
        }
    }

    /**
     * Makes a claim that lasts {@code ttl} from its last use, or renews the one that {@code token} belongs to.
     *
     * @param ttl {@code null} for 15 minutes, or for what a renewed claim had
     * @return the claim's token
     */
    public String claim(RoomLog log, @Nullable String token, @Nullable Duration ttl, boolean takeOver) {
        requireNoAttachedServer(log);
        try (LogWriter writer = log.lock()) {
            WriterState state = requireNoDispatcherProcess(writer);
            TokenClaim claim = token != null ? renew(state.requireClaim(token), ttl) : newClaim(state, ttl, takeOver);
            claim.write(log.path(), clock);
            return claim.token();
        }
    }

    private TokenClaim renew(TokenClaim claim, @Nullable Duration ttl) {
        long seconds = ttl != null ? ttl.toSeconds() : claim.ttlSeconds();
        return new TokenClaim(
                claim.token(), seconds, clock.millis(), ProcessHandle.current().pid(), claim.registry());
    }

    private TokenClaim newClaim(WriterState state, @Nullable Duration ttl, boolean takeOver) {
        state.requireNoHeldClaim();
        if (!takeOver) {
            state.requireNoLeftover();
        }
        state.clearLeftovers();
        return new TokenClaim(
                UUID.randomUUID().toString(),
                requireNonNullElse(ttl, DEFAULT_TTL).toSeconds(),
                clock.millis(),
                ProcessHandle.current().pid(),
                registry.file().toString());
    }

    /** Whether {@code token} belongs to the log's claim, lapsed or not. */
    public boolean isClaimedBy(RoomLog log, String token) {
        TokenClaim claim = TokenClaim.read(log.path());
        return claim != null && claim.token().equals(token);
    }

    public void release(RoomLog log, String token) {
        try (LogWriter writer = log.lock()) {
            new WriterState(writer, registry.file(), clock).requireClaim(token).delete(log.path());
        }
    }

    /** Ends a claim whose token is lost, and says so in the log. Returns false if there is no claim. */
    public boolean forceRelease(RoomLog log) {
        requireNoAttachedServer(log);
        try (LogWriter writer = log.lock()) {
            TokenClaim claim = requireNoDispatcherProcess(writer).claim();
            if (claim != null) {
                writer.append(
                        List.of(ownerNote("release --force: the dispatcher's claim was ended without its token.")));
                claim.delete(log.path());
            }
            return claim != null;
        }
    }

    /** Repairs the log, unless a lease or claim is held. */
    public @Nullable Repair repair(RoomLog log) {
        requireNoAttachedServer(log);
        try (LogWriter writer = log.lock()) {
            requireNoDispatcherProcess(writer).requireNoHeldClaim();
            return writer.repair();
        }
    }

    /** Makes this process the log's writer until the result is closed. What a dead process left is reclaimed. */
    public ProcessLease holdForThisProcess(RoomLog log) {
        try (LogWriter writer = log.lock()) {
            WriterState state = requireNoDispatcherProcess(writer);
            state.requireNoHeldClaim();
            state.clearLeftovers();
            return new ProcessLease(log.path(), new LeaseFile(registry.file(), log.path()), clock);
        }
    }

    private WriterState requireNoDispatcherProcess(LogWriter writer) {
        WriterState state = new WriterState(writer, registry.file(), clock);
        state.requireNoProcess();
        return state;
    }

    /** The log's server, if any. Only the npm package's must be asked whether it has a dispatcher: ours holds a lock. */
    private @Nullable RoomEntry requireNoAttachedServer(RoomLog log) {
        List<RoomEntry> entries = registry.entriesFor(log.path());
        if (entries.isEmpty()) {
            return null;
        }
        if (entries.get(0).isServedByUs()) {
            return entries.get(0);
        }
        Sighting server = registry.serverOf(log.path());
        if (server == null || server.status() == null) {
            return null;
        }
        if (server.status().dispatcherAttached()) {
            throw new RoomyxException("Room " + server.entry().id() + " serves " + log.path()
                    + " with a dispatcher attached, and a room has one writer. Steer it with `roomyx room steer`.");
        }
        return server.entry();
    }

    private static Draft ownerNote(String body) {
        return Draft.of(Roster.OWNER, body).kind(Kind.STATUS);
    }
}

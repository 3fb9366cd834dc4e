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
import dev.roomyx.platform.files.FileNames;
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

/**
 * Keeps a room to one writer, across processes. Every decision is made under the log's lock.
 *
 * <p>A dispatcher that keeps running takes a <em>lease</em> with {@link #holdForThisProcess}. One that is a new process
 * on every turn makes a <em>claim</em> with {@link #claim}, and presents its token to {@link #lock}. While either is
 * held, everyone else is refused. A claim that has lapsed, or the lease of a process that died, still refuses a plain
 * write until someone takes the room over.
 */
public final class WriterGuard {
    /** How long a claim lasts from its last use, unless it says otherwise. */
    public static final Duration DEFAULT_TTL = Duration.ofMinutes(15);

    private final RegistryService registry;
    private final Clock clock;
    private final Consumer<String> notes;

    /**
     * Creates a guard.
     *
     * @param registry tells which server has a log. Leases are stored beside its file.
     * @param clock judges the age of claims and leases
     * @param notes receives what a writer should know, a sentence at a time
     */
    public WriterGuard(RegistryService registry, Clock clock, Consumer<String> notes) {
        this.registry = registry;
        this.clock = clock;
        this.notes = notes;
    }

    /**
     * Locks a log for writing, if the caller may write it. Close the result after use.
     *
     * @param token the token of the log's claim, which this renews even if it has lapsed; or {@code null} to write to a
     *     log that nobody has
     * @throws RoomyxException if the token is wrong, or another writer has the log or has left a claim or lease behind
     */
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

    /**
     * Appends in spite of a stale lease or a lapsed claim, and removes both. A further message from the owner records
     * the take-over.
     *
     * @return the receipts of the drafts, followed by that of the further message
     * @throws RoomyxException if a lease or claim is still held, or a draft is invalid
     */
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
     * Makes a claim on a log, or renews one.
     *
     * @param token the token of the claim to renew, or {@code null} for a new claim
     * @param ttl how long it lasts from its last use; {@code null} for 15 minutes, or for what a renewed claim had
     * @param takeOver whether a new claim may replace a stale lease or a lapsed claim
     * @return the claim's token
     * @throws RoomyxException if the token is wrong, or another writer has the log or left it and is not taken over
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

    /** Returns whether the token belongs to the log's claim, lapsed or not. */
    public boolean isClaimedBy(RoomLog log, String token) {
        TokenClaim claim = TokenClaim.read(log.path());
        return claim != null && claim.token().equals(token);
    }

    /**
     * Ends a claim.
     *
     * @throws RoomyxException if the token does not belong to the log's claim
     */
    public void release(RoomLog log, String token) {
        try (LogWriter writer = log.lock()) {
            new WriterState(writer, registry.file(), clock).requireClaim(token).delete(log.path());
        }
    }

    /**
     * Ends a claim whose token is lost, and says so in the log.
     *
     * @return whether there was a claim
     * @throws RoomyxException if a running dispatcher has the log
     */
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

    /**
     * Backs the log up and removes its unreadable lines.
     *
     * @return what was done, or {@code null} if there was nothing to remove
     * @throws RoomyxException if a lease or claim is held
     */
    public @Nullable Repair repair(RoomLog log) {
        requireNoAttachedServer(log);
        try (LogWriter writer = log.lock()) {
            requireNoDispatcherProcess(writer).requireNoHeldClaim();
            return writer.repair();
        }
    }

    /**
     * Deletes a log and its lease, under the lock that a dispatcher needs to start.
     *
     * @throws RoomyxException if a dispatcher has the room
     */
    public void delete(RoomLog log) {
        requireNoAttachedServer(log);
        try (LogWriter writer = log.lock()) {
            WriterState state = requireNoDispatcherProcess(writer);
            state.requireNoHeldClaim();
            state.clearLeftovers();
            FileNames.delete(FileNames.real(log.path()));
        }
    }

    /**
     * Makes this process the log's writer until the result is closed. A stale lease or a lapsed claim is removed. The
     * holder writes through {@link RoomLog#lock}.
     *
     * @throws RoomyxException if a lease or claim is held
     */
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

    /**
     * Returns the log's server, if it has one, and refuses if that is the npm package's with a dispatcher attached.
     * Ours need not be asked, because its dispatcher holds an OS lock.
     */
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

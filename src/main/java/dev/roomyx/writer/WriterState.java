package dev.roomyx.writer;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogWriter;
import dev.roomyx.log.RoomLog;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * The lease and the claim that a log has, with the checks that {@link WriterGuard} makes on them. An instance is valid
 * only while the log's lock is held. Each check throws a {@link RoomyxException} that says how to go on.
 */
final class WriterState {
    private final RoomLog log;
    private final Clock clock;
    private final LeaseFile leaseFile;
    private final @Nullable NpmLease lease;
    private final @Nullable TokenClaim claim;

    WriterState(LogWriter locked, Path registry, Clock clock) {
        this.log = locked.log();
        this.clock = clock;
        this.leaseFile = new LeaseFile(registry, log.path());
        NpmLease found = leaseFile.read();
        // The lease that mirrors a claim says nothing that the claim itself does not.
        this.lease = found == null || found.holder() == NpmLease.Holder.CLAIM ? null : found;
        this.claim = TokenClaim.read(log.path());
    }

    @Nullable
    TokenClaim claim() {
        return claim;
    }

    /** Refuses while a dispatcher process runs. No flag overrides this. */
    void requireNoProcess() {
        if (log.hasDispatcher()) {
            throw new RoomyxException("A running dispatcher holds the lease on " + log.path()
                    + ", and a room has one writer. Steer it with `roomyx room steer`, or stop it first.");
        }

        if (lease != null && lease.holder() == NpmLease.Holder.FOREIGN && lease.isFresh(clock)) {
            throw new RoomyxException("Process " + lease.pid() + " holds the writer lease on " + log.path()
                    + ", and a room has one writer. The lease lapses 30 seconds after that process stops.");
        }
    }

    /** Refuses while there is a claim that has not lapsed. */
    void requireNoHeldClaim() {
        if (claim != null && claim.secondsLeft(clock) > 0) {
            throw new RoomyxException(
                    "A dispatcher holds the claim on " + log.path() + " for another " + claim.secondsLeft(clock)
                            + " s. If that is you, pass your token with --as or ROOMYX_DISPATCHER. If the token is lost, `roomyx room release --force` ends the claim.");
        }
    }

    /**
     * Refuses if an earlier writer left a claim or a lease behind. Call it after the checks for those that are held.
     */
    void requireNoLeftover() {
        if (claim != null) {
            throw new RoomyxException("The claim on " + log.path()
                    + " has lapsed, but its dispatcher may come back. Pass its token with --as, or pass --take-over.");
        }
        if (lease != null) {
            throw new RoomyxException("Process " + lease.pid() + " left a stale writer lease on " + log.path()
                    + ". If it is gone, pass --take-over.");
        }
    }

    /** The claim that {@code token} belongs to, lapsed or not. */
    TokenClaim requireClaim(String token) {
        if (claim == null || !claim.token().equals(token)) {
            throw new RoomyxException("The token matches no claim on " + log.path()
                    + ": it is wrong, or its claim was released or taken over. `roomyx room claim` gives a new one.");
        }
        return claim;
    }

    /** The end of the message that records a take-over. */
    String describeLeftover() {
        if (lease != null) {
            return "(took over from pid " + lease.pid() + ")";
        }
        if (claim != null) {
            return "(took over from pid " + claim.pid() + ")";
        }
        return "(no lease was held)";
    }

    /** Deletes the claim and the lease. Call it after the checks for those that are held. */
    void clearLeftovers() {
        if (claim != null) {
            claim.delete(log.path());
        }
        if (lease != null) {
            leaseFile.deleteIfItHas(lease.token());
        }
    }
}

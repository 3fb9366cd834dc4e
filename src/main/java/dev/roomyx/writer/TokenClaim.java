package dev.roomyx.writer;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * The hold on a log of a dispatcher that is a new process on every turn, and proves itself with a token. It is stored
 * in {@code <log>.claim}.
 *
 * @param ttlSeconds how long it lasts from its last use
 * @param usedAt when its token was last presented, in epoch milliseconds
 * @param pid the process that made or last extended it, for messages only
 * @param registry the registry beside which it is also written as an {@link NpmLease}
 */
record TokenClaim(String token, long ttlSeconds, long usedAt, long pid, String registry) implements ToJson {
    private static final int FORMAT = 1;

    /** Returns the log's claim, lapsed or not, or {@code null} if there is none. */
    static @Nullable TokenClaim read(Path log) {
        return JsonFile.read(
                SidecarFile.CLAIM.of(log),
                "claim",
                json -> new TokenClaim(
                        JsonFile.requireVersion(json, "version", FORMAT).nonEmptyString("token"),
                        json.integer("ttl_seconds", 1),
                        json.integer("used_at", 0),
                        json.integer("pid", 0),
                        json.string("registry")));
    }

    TokenClaim usedNow(Clock clock) {
        return new TokenClaim(token, ttlSeconds, clock.millis(), pid, registry);
    }

    /** Returns the time until the claim lapses, which is 0 or less once it has. */
    long secondsLeft(Clock clock) {
        return ttlSeconds - Math.floorDiv(clock.millis() - usedAt, 1000);
    }

    void write(Path log, Clock clock) {
        leaseFile(log).write(NpmLease.now(token, NpmLease.Holder.CLAIM, clock));
        AtomicFile.at(SidecarFile.CLAIM.of(log)).asPrivateAs(log).write(Json.compact(this) + "\n");
    }

    void delete(Path log) {
        FileNames.delete(SidecarFile.CLAIM.of(log));
        leaseFile(log).deleteIfItHas(token);
    }

    private LeaseFile leaseFile(Path log) {
        return new LeaseFile(Path.of(registry), log);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("version", FORMAT)
                .put("token", token)
                .put("ttl_seconds", ttlSeconds)
                .put("used_at", usedAt)
                .put("pid", pid)
                .put("registry", registry);
    }
}

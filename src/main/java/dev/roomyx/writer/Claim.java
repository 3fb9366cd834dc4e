package dev.roomyx.writer;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Sidecar;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.storage.FileNames;
import dev.roomyx.storage.JsonFile;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code <log>.claim}.
 *
 * @param usedAt when its token was last presented, in epoch milliseconds
 * @param registry the registry beside which it is mirrored as a lease
 */
record Claim(String token, long ttlSeconds, long usedAt, long pid, String registry) implements ToJson {
    private static final int FORMAT = 1;

    static @Nullable Claim read(Path log) {
        return JsonFile.read(
                Sidecar.CLAIM.of(log),
                "claim",
                json -> new Claim(
                        JsonFile.requireVersion(json, "version", FORMAT).nonEmptyString("token"),
                        json.integer("ttl_seconds", 1),
                        json.integer("used_at", 0),
                        json.integer("pid", 0),
                        json.string("registry")));
    }

    Claim usedNow(Clock clock) {
        return new Claim(token, ttlSeconds, clock.millis(), pid, registry);
    }

    long secondsLeft(Clock clock) {
        return ttlSeconds - Math.floorDiv(clock.millis() - usedAt, 1000);
    }

    void write(Path log, Clock clock) {
        mirror(log).write(Lease.now(token, Lease.Holder.CLAIM, clock));
        AtomicFile.at(Sidecar.CLAIM.of(log)).asPrivateAs(log).write(Json.compact(this) + "\n");
    }

    void delete(Path log) {
        FileNames.delete(Sidecar.CLAIM.of(log));
        mirror(log).deleteIfItHas(token);
    }

    private LeaseFile mirror(Path log) {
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

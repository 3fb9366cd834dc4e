package dev.roomyx.writer;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Keyword;
import java.time.Clock;

/**
 * The content of the npm package's writer lease.
 *
 * @param at when it was last refreshed, in epoch milliseconds
 */
record NpmLease(String token, long pid, long at, Holder holder) implements ToJson {
    private static final long HELD_MILLIS = 30_000;

    /**
     * Who wrote a lease. For those that roomyx wrote, there is better evidence than their age of whether they still
     * hold.
     */
    enum Holder implements Keyword {
        /** Written by the npm package. */
        FOREIGN,
        /**
         * Written for a {@link TokenClaim}, so that the npm package sees it. The claim's file says whether it holds.
         */
        CLAIM,
        /** Written for a {@link ProcessLease}. It holds for as long as that process has its OS lock. */
        PROCESS
    }

    /** Returns a lease for this process that starts at this moment. */
    static NpmLease now(String token, Holder holder, Clock clock) {
        return new NpmLease(token, ProcessHandle.current().pid(), clock.millis(), holder);
    }

    static NpmLease fromJson(JsonObject json) {
        Holder holder = json.get("holder") instanceof String word ? Keyword.find(Holder.values(), word) : null;
        return new NpmLease(
                json.string("token"),
                (long) json.number("pid"),
                (long) json.number("at"),
                requireNonNullElse(holder, Holder.FOREIGN));
    }

    /** Returns whether it was refreshed within the last 30 seconds, which is how the npm package judges it. */
    boolean isFresh(Clock clock) {
        return clock.millis() - at <= HELD_MILLIS;
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("token", token)
                .put("pid", pid)
                .put("at", at)
                .put("holder", holder.word());
    }
}

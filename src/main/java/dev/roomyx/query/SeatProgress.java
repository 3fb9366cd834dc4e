package dev.roomyx.query;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Timestamps;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What one seat of a run is doing.
 *
 * @param since when its open turn began, or {@code null} if it has none
 * @param retry why the last call of its open turn failed, if it is trying again
 * @param tokens what it has used since the run was started
 * @param sealedPitch the pitch that it has handed in, while other seats have not and it is not in the log yet
 */
public record SeatProgress(
        SeatStatus status,
        @Nullable Instant since,
        @Nullable String retry,
        long tokens,
        @Nullable String sealedPitch) implements ToJson {
    static SeatProgress fromJson(JsonObject json) {
        return new SeatProgress(
                SeatStatus.fromJson(json),
                Timestamps.parse(json.optionalString("since")),
                json.optionalString("retry"),
                json.integer("tokens", 0),
                json.optionalString("sealed_pitch"));
    }

    /** A copy with this sealed pitch. */
    public SeatProgress withSealedPitch(@Nullable String pitch) {
        return new SeatProgress(status, since, retry, tokens, pitch);
    }

    @Override
    public JsonObject toJson() {
        return status.toJson()
                .put("since", since == null ? null : since.toString())
                .put("retry", retry)
                .put("tokens", tokens)
                .put("sealed_pitch", sealedPitch);
    }
}

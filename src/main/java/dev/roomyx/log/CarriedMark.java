package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code carried} key, which says that a finding comes from an earlier review, and how that judged it.
 *
 * <p>It is stored as {@code {found_by, status, yes, no, votes: [{from, stance, severity, reason}], dismissal}}.
 *
 * @param status its status apart from any dismissal
 * @param dismissal the owner's reason, or {@code null} if it is not dismissed
 */
public record CarriedMark(
        List<String> foundBy,
        String status,
        long yes,
        long no,
        List<Ballot> votes,
        @Nullable String dismissal) implements ToJson {
    /** One seat's vote in the earlier review. */
    public record Ballot(String from, JudgementMark judgement, String reason) implements ToJson {
        static Ballot fromJson(JsonObject json) {
            return new Ballot(json.string("from"), JudgementMark.fromJson(json), json.string("reason"));
        }

        @Override
        public JsonObject toJson() {
            return new JsonObject().put("from", from).putAll(judgement).put("reason", reason);
        }
    }

    /** Reads what {@link #toJson} wrote. */
    public static CarriedMark fromJson(JsonObject json) {
        return new CarriedMark(
                json.strings("found_by"),
                json.string("status"),
                json.integer("yes", 0),
                json.integer("no", 0),
                json.list("votes", Ballot::fromJson),
                json.optionalString("dismissal"));
    }

    /** Returns the same mark with this reason for a dismissal, or with none. */
    public CarriedMark withDismissal(@Nullable String reason) {
        return new CarriedMark(foundBy, status, yes, no, votes, reason);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("found_by", foundBy)
                .put("status", status)
                .put("yes", yes)
                .put("no", no)
                .put("votes", votes)
                .put("dismissal", dismissal);
    }
}

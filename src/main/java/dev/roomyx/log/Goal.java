package dev.roomyx.log;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * What a room is to decide, and how that is judged.
 *
 * @param version 1 for the first goal, and one more with each edit
 * @param statement what is to be decided
 * @param criteria what pitches are judged by; may be empty
 * @param threshold the pass and fail marks
 * @param quorum how many participants must back the winner, or {@code null} for the whole roster
 * @param updatedInRound the seq of the edit that set this goal, or {@code null} if none did
 * @param updatedBy {@code owner} for an edited goal, else {@code null}
 */
public record Goal(
        long version,
        String statement,
        String criteria,
        Threshold threshold,
        @Nullable Long quorum,
        @Nullable Long updatedInRound,
        @Nullable String updatedBy)
        implements ToJson {

    /** Returns a first version with no criteria and the default threshold: fail below 60, pass at 80. */
    public static Goal of(String statement) {
        return new Goal(1, statement, "", Threshold.DEFAULT, null, null, null);
    }

    static Goal fromJson(JsonObject json) {
        String updatedBy = json.optionalString("updated_by");
        if (updatedBy != null && !updatedBy.equals(Roster.OWNER)) {
            throw new InvalidJsonException("\"updated_by\" can only be \"owner\"");
        }
        return new Goal(
                json.integer("version", 1),
                json.string("goal_statement"),
                json.string("criteria"),
                Threshold.fromJson(json.object("threshold")),
                json.lenient("quorum", key -> json.integer(key, 1)),
                json.optionalInteger("updated_in_round", 0),
                updatedBy);
    }

    /** Whether a score means the same under both goals: they differ at most in the pass mark, the fail mark and the quorum. */
    boolean asksTheSameAs(Goal other) {
        return statement.equals(other.statement)
                && criteria.equals(other.criteria)
                && threshold.top() == other.threshold.top();
    }

    /** Returns this goal, marked as set by the owner's message with this seq. */
    Goal editedAt(long seq) {
        return new Goal(version, statement, criteria, threshold, quorum, seq, Roster.OWNER);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("version", version)
                .put("goal_statement", statement)
                .put("criteria", criteria)
                .put("threshold", threshold)
                .put("quorum", quorum)
                .put("updated_in_round", updatedInRound)
                .put("updated_by", updatedBy);
    }
}

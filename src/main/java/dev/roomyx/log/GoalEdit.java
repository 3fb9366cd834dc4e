package dev.roomyx.log;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Numbers;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a goal to change. Those that are {@code null} stay as they are.
 *
 * @param statement what is to be decided
 * @param criteria what pitches are judged by
 * @param pass the lowest score that passes
 * @param fail the score below which a pitch fails. If it is not given, it is lowered to the pass mark where needed.
 * @param max the top of the scale, without which the scale stays as it is
 * @param quorum how many participants must back the winner
 */
public record GoalEdit(
        @Nullable String statement,
        @Nullable String criteria,
        @Nullable Double pass,
        @Nullable Double fail,
        @Nullable Double max,
        @Nullable Long quorum)
        implements ToJson {

    /**
     * Reads a goal in which every key is optional.
     *
     * @throws RoomyxException if a value has the wrong type or a key is unknown, since a misspelt key would change
     *     nothing
     */
    public static GoalEdit fromJson(JsonObject json) {
        JsonObject threshold = json.has("threshold") ? json.object("threshold") : new JsonObject();
        json.allowOnly(List.of("goal_statement", "criteria", "threshold", "quorum"));
        threshold.allowOnly(List.of("pass_at_or_above", "fail_below", "max"));
        return new GoalEdit(
                json.optionalString("goal_statement"),
                json.optionalString("criteria"),
                threshold.optionalNumber("pass_at_or_above"),
                threshold.optionalNumber("fail_below"),
                threshold.optionalNumber("max"),
                json.optionalInteger("quorum", 1));
    }

    /** Returns the edit that turns one goal into another, with only the statement and the quorum that differ. */
    static GoalEdit between(Goal before, Goal after) {
        return new GoalEdit(
                after.statement().equals(before.statement()) ? null : after.statement(),
                null,
                null,
                null,
                null,
                Objects.equals(after.quorum(), before.quorum()) ? null : after.quorum());
    }

    /** Returns whether this edit names no field. */
    public boolean isEmpty() {
        return statement == null && criteria == null && quorum == null && !changesThreshold();
    }

    private boolean changesThreshold() {
        return pass != null || fail != null || max != null;
    }

    /**
     * Returns the first goal of a new room, with defaults for the fields that are not given.
     *
     * @throws RoomyxException for the reasons of {@link #applyTo}
     */
    public Goal create(int rosterSize) {
        return apply(Goal.of(""), 1, rosterSize);
    }

    /**
     * Returns the next version of a goal.
     *
     * @param rosterSize the number of participants, which the quorum may not exceed unless there are none
     * @throws RoomyxException if the statement is blank, the quorum cannot be reached, or the marks do not fit the
     *     scale
     */
    public Goal applyTo(Goal goal, int rosterSize) {
        return apply(goal, goal.version() + 1, rosterSize);
    }

    private Goal apply(Goal goal, long version, int rosterSize) {
        if (statement != null && statement.isBlank()) {
            throw new RoomyxException("The goal cannot be blank.");
        }
        if (quorum != null && (quorum < 1 || (rosterSize > 0 && quorum > rosterSize))) {
            throw new RoomyxException("A quorum of " + quorum
                    + " cannot work: it must be from 1 to the size of the roster, " + rosterSize + ".");
        }
        return new Goal(
                version,
                requireNonNullElse(statement, goal.statement()),
                requireNonNullElse(criteria, goal.criteria()),
                changesThreshold() ? editThreshold(goal.threshold()) : goal.threshold(),
                quorum != null ? quorum : goal.quorum(),
                null,
                null);
    }

    private Threshold editThreshold(Threshold old) {
        double newPass = pass != null ? pass : old.passAtOrAbove();
        double newFail = fail != null ? fail : Math.min(old.failBelow(), newPass);
        Threshold threshold = new Threshold(newFail, newPass, max != null ? max : old.max());
        threshold.checkAsSuccessorOf(old);
        return threshold;
    }

    /** Lists the changes in words, such as {@code pass at 90; quorum 2}. */
    public String describe() {
        StringJoiner parts = new StringJoiner("; ");
        describe(parts, "goal: ", statement);
        describe(parts, "criteria: ", criteria);
        describe(parts, "pass at ", pass);
        describe(parts, "fail below ", fail);
        describe(parts, "out of ", max);
        describe(parts, "quorum ", quorum);
        return parts.toString();
    }

    private static void describe(StringJoiner parts, String label, @Nullable Object value) {
        if (value instanceof Double number) {
            parts.add(label + Numbers.plain(number));
        } else if (value != null) {
            parts.add(label + value);
        }
    }

    @Override
    public JsonObject toJson() {
        JsonObject threshold = new JsonObject()
                .put("fail_below", fail)
                .put("pass_at_or_above", pass)
                .put("max", max);
        return new JsonObject()
                .put("goal_statement", statement)
                .put("criteria", criteria)
                .put("threshold", changesThreshold() ? threshold : null)
                .put("quorum", quorum);
    }
}

package dev.roomyx.log;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import org.jspecify.annotations.Nullable;

/**
 * The keys that only the messages of a review have.
 *
 * @param plan on the first message: what is to be reviewed
 * @param finding on a pitch: where it applies, and how severe it is
 * @param duplicateOf on a vote: another finding that reports the same fault as the one voted on
 * @param unplaced on the note of a dropped finding: what the seat reported
 * @param judgement on a vote: what the voter says, in more words than a vote has
 * @param carried on a finding that comes from an earlier review: how that judged it
 */
public record ReviewMarks(
        @Nullable ReviewPlan plan,
        @Nullable FindingMark finding,
        @Nullable Long duplicateOf,
        @Nullable UnplacedMark unplaced,
        @Nullable JudgementMark judgement,
        @Nullable CarriedMark carried)
        implements ToJson {

    public static final ReviewMarks NONE = new ReviewMarks(null, null, null, null, null, null);

    /** Returns the marks of a review's first message. */
    public static ReviewMarks of(ReviewPlan plan) {
        return new ReviewMarks(plan, null, null, null, null, null);
    }

    /** Returns the marks of a finding. */
    public static ReviewMarks of(FindingMark finding) {
        return new ReviewMarks(null, finding, null, null, null, null);
    }

    /** Returns the marks of the note of a finding that has no place. */
    public static ReviewMarks of(UnplacedMark unplaced) {
        return new ReviewMarks(null, null, null, unplaced, null, null);
    }

    /** Returns the marks of a finding that comes from an earlier review. */
    public static ReviewMarks carrying(FindingMark finding, CarriedMark carried) {
        return new ReviewMarks(null, finding, null, null, null, carried);
    }

    /** Returns the marks of a vote, which may call its finding a duplicate of another. */
    public static ReviewMarks voting(JudgementMark judgement, @Nullable Long original) {
        return new ReviewMarks(null, null, original, null, judgement, null);
    }

    static ReviewMarks fromJson(JsonObject json) {
        if (!json.has("review")
                && !json.has("finding")
                && !json.has("duplicate_of")
                && !json.has("unplaced")
                && !json.has("judgement")) {
            return NONE;
        }
        return new ReviewMarks(
                json.lenient("review", key -> ReviewPlan.fromJson(json.object(key))),
                json.lenient("finding", key -> FindingMark.fromJson(json.object(key))),
                json.lenient("duplicate_of", key -> json.integer(key, 1)),
                json.lenient("unplaced", key -> UnplacedMark.fromJson(json.object(key))),
                json.lenient("judgement", key -> JudgementMark.fromJson(json.object(key))),
                json.lenient("carried", key -> CarriedMark.fromJson(json.object(key))));
    }

    /** Use this and not {@code equals}, whose first call on a record adds a third to the time of a short command. */
    boolean isEmpty() {
        return plan == null && finding == null && duplicateOf == null && unplaced == null && judgement == null;
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("review", plan)
                .put("finding", finding)
                .put("duplicate_of", duplicateOf)
                .put("unplaced", unplaced)
                .put("judgement", judgement)
                .put("carried", carried);
    }
}

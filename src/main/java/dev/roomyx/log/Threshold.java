package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.text.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * The marks that a candidate's score is compared with. A score between the two is borderline.
 *
 * @param failBelow the score below which a candidate fails
 * @param passAtOrAbove the lowest score that passes
 * @param max the top of the scale if one was set; {@link #top} gives the one in effect
 */
public record Threshold(
        double failBelow, double passAtOrAbove, @Nullable Double max) implements ToJson {

    static final Threshold DEFAULT = new Threshold(60, 80, null);

    private static final double DEFAULT_TOP = 100;
    private static final double OPEN_SCALE_HEADROOM = 1.2;

    static Threshold fromJson(JsonObject json) {
        return new Threshold(
                json.number("fail_below"), json.number("pass_at_or_above"), json.lenient("max", json::number));
    }

    /**
     * Checks that these marks may replace earlier ones. Only a {@link #max} changes the scale, so that a mistyped mark cannot.
     *
     * @throws RoomyxException if a mark is no number or off the scale, or the fail mark is above the pass mark
     */
    void checkAsSuccessorOf(Threshold earlier) {
        if (!Double.isFinite(passAtOrAbove) || !Double.isFinite(failBelow) || (max != null && !Double.isFinite(max))) {
            throw new RoomyxException("The pass mark, the fail mark and the top of the scale must be numbers.");
        }
        Threshold scaled = max == null ? earlier : this;
        if (scaled.top() <= 0 || !scaled.isOnScale(passAtOrAbove)) {
            throw new RoomyxException("The pass mark " + Numbers.plain(passAtOrAbove) + " is off the scale of "
                    + scaled.scale() + ". For another scale, also set a top that fits it.");
        }
        if (top() != scaled.top()) {
            throw new RoomyxException("That would change the scale from " + earlier.scale() + " to " + scale()
                    + ". If you mean that, also set the top of the scale.");
        }
        if (failBelow < 0 || failBelow > passAtOrAbove) {
            throw new RoomyxException("The fail mark " + Numbers.plain(failBelow) + " must be from 0 to the pass mark, "
                    + Numbers.plain(passAtOrAbove) + ".");
        }
    }

    /**
     * Returns the top of the scale. If none was set it is 100. It is infinite in a log that has a pass mark above 100 and no
     * top, which earlier releases allowed.
     */
    public double top() {
        if (max != null) {
            return max;
        }
        return passAtOrAbove > DEFAULT_TOP ? Double.POSITIVE_INFINITY : DEFAULT_TOP;
    }

    /** Returns whether a score is from 0 to the {@link #top}, both included. */
    public boolean isOnScale(double score) {
        return score >= 0 && score <= top();
    }

    /** Returns the scale in words, such as {@code 0 to 100}. */
    public String scale() {
        return Double.isFinite(top()) ? "0 to " + Numbers.plain(top()) : "0 upward";
    }

    /**
     * Returns where a chart's axis ends, which is always above 0: at the top of the scale, or if that is infinite, a
     * fifth past the pass mark and the highest score.
     */
    public double axisEnd(double highestScore) {
        double end = top();
        if (!Double.isFinite(end)) {
            end = Math.ceil(Math.max(passAtOrAbove, highestScore) * OPEN_SCALE_HEADROOM);
        }
        return Math.max(Double.MIN_NORMAL, end);
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject()
                .put("fail_below", failBelow)
                .put("pass_at_or_above", passAtOrAbove)
                .put("max", max);
    }
}

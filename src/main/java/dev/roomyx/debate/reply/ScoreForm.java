package dev.roomyx.debate.reply;

import static dev.roomyx.debate.reply.SchemaParts.type;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Threshold;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The form of a score, which must be on the scale of the room's bar. */
record ScoreForm(Threshold scale) implements MessageForm {
    /** On a scale this large, a score between 0 and 1 more likely means a share of the whole than almost nothing. */
    private static final double SCALE_WITHOUT_FRACTIONS = 50;

    private static final String NUMBER = "(\\d{1,15}(?:\\.\\d{1,15})?)";
    private static final Pattern SCORE =
            Pattern.compile("(?i)" + NUMBER + " ?(?:(%)|(?:/|out of) ?" + NUMBER + "|points)?");
    private static final int SMALLEST_WHOLE_SCALE = 10;
    private static final int STEPS_OF_A_SMALL_SCALE = 20;

    @Override
    public SeatMessage check(MessageChecker message) {
        return new SeatMessage(message.kind(), message.body(), message.target(), score(message.raw()), null);
    }

    private double score(RawMessage raw) {
        Object value = raw.score() != null ? raw.score() : raw.vote();
        double score = value instanceof Number number ? number.doubleValue() : parseScore(String.valueOf(value));
        if (!Double.isFinite(score) || !scale.isOnScale(score)) {
            throw new RoomyxException("a \"score\" must be from " + scale.scale() + ", as a number");
        }
        if (score > 0 && score < 1 && scale.top() >= SCALE_WITHOUT_FRACTIONS) {
            throw new RoomyxException(
                    "a \"score\" must be from " + scale.scale() + ", and " + score + " looks like a share of 1");
        }
        return score;
    }

    /** Reads {@code 90}, {@code 90%} and {@code 9/10}. Anything else is not a number. */
    private double parseScore(String text) {
        Matcher score = SCORE.matcher(text.strip());
        if (!score.matches()) {
            return Double.NaN;
        }
        double points = Double.parseDouble(score.group(1));
        String outOf = score.group(2) != null ? "100" : score.group(3);
        return outOf == null ? points : points * scale.top() / Double.parseDouble(outOf);
    }

    @Override
    public JsonObject fields(SchemaDialect dialect) {
        return new JsonObject().put("score", scoreSchema(dialect)).put("vote", type("null"));
    }

    private JsonObject scoreSchema(SchemaDialect dialect) {
        Double top = Double.isFinite(scale.top()) ? scale.top() : null;
        if (dialect == SchemaDialect.PORTABLE) {
            return type("number").put("minimum", 0).put("maximum", top);
        }
        // A grammar enforces the range of an integer, but not that of a number.
        if (top != null && top < SMALLEST_WHOLE_SCALE) {
            return type("number").put("enum", stepsUpTo(top)).put("minimum", 0).put("maximum", top);
        }
        return type("integer").put("minimum", 0).put("maximum", top == null ? null : Math.floor(top));
    }

    private static List<Double> stepsUpTo(double top) {
        BigDecimal step = BigDecimal.valueOf(top).divide(BigDecimal.valueOf(STEPS_OF_A_SMALL_SCALE));
        return IntStream.rangeClosed(0, STEPS_OF_A_SMALL_SCALE)
                .mapToObj(steps -> step.multiply(BigDecimal.valueOf(steps)).doubleValue())
                .toList();
    }

    @Override
    public boolean isBallot() {
        return true;
    }

    /** Refuses a pass, since withholding a score would favour the seat's own pitch. */
    @Override
    public boolean allowsPass() {
        return false;
    }
}

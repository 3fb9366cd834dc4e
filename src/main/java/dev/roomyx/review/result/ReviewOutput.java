package dev.roomyx.review.result;

import dev.roomyx.json.Json;
import dev.roomyx.report.Markup;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.SafeText;
import java.io.StringWriter;

/** The forms in which a review's result is printed. */
public enum ReviewOutput implements Keyword {
    TEXT,
    MARKDOWN,
    JSON,
    SARIF;

    /** Reads the value of a {@code --format} flag. */
    public static ReviewOutput parse(String word) {
        return word.equalsIgnoreCase("md") ? MARKDOWN : Keyword.parse(values(), word, "format");
    }

    /** The result in this form, with a line end. It is safe to print to a terminal. */
    public String render(ReviewResult result) {
        return switch (this) {
            case TEXT -> ReviewText.of(result);
            case MARKDOWN -> markdown(result);
            case JSON -> SafeText.json(Json.pretty(result)) + "\n";
            case SARIF -> SafeText.json(Json.pretty(SarifLog.of(result))) + "\n";
        };
    }

    private static String markdown(ReviewResult result) {
        StringWriter text = new StringWriter();
        Markup.MARKDOWN.fill("review", ReviewView.of(result, Markup.MARKDOWN), text);
        return text.toString();
    }
}

package dev.roomyx.debate.prompt;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.roomyx.log.Goal;
import dev.roomyx.log.RoomState;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.Resources;
import dev.roomyx.text.Xml;
import dev.roomyx.verdict.VerdictText;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Fills the templates in {@code roomyx/prompts}. Every value has its keys masked and is XML-escaped, so no text can close an envelope or forge one. */
public final class PromptTemplates {
    private static final Map<String, Template> COMPILED = new ConcurrentHashMap<>();

    private PromptTemplates() {}

    /** Fills the template {@code <name>.md}. */
    public static String fill(String name, Map<String, ?> values) {
        return COMPILED.computeIfAbsent(name, PromptTemplates::compile)
                .execute(values)
                .strip();
    }

    /** The file {@code <name>.md} as it is. */
    public static String text(String name) {
        return Resources.text("prompts/" + name + ".md");
    }

    private static Template compile(String name) {
        return Mustache.compiler()
                .withEscaper(value -> Xml.escape(SecretScanner.maskCertain(value)))
                .emptyStringIsFalse(true)
                .compile(text(name));
    }

    /** The {@code <goal>} element: the statement, the criteria and the bar. */
    public static String goal(RoomState state) {
        return goal(state.goal(), VerdictText.bar(state));
    }

    /** The {@code <goal>} element without the bar, for a seat that is to answer as if it were asked alone. */
    public static String question(RoomState state) {
        return goal(state.goal(), "");
    }

    private static String goal(Goal goal, String bar) {
        return Xml.element(
                "goal", fill("goal", Map.of("statement", goal.statement(), "criteria", goal.criteria(), "bar", bar)));
    }
}

package dev.roomyx.debate;

import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomState;
import dev.roomyx.report.Wording;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.Resources;
import dev.roomyx.text.Xml;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Fills the prompt files. Every value is XML-escaped, so no text can close an envelope or forge one. */
final class Prompts {
    private static final Map<String, Template> TEMPLATES = new ConcurrentHashMap<>();

    private Prompts() {}

    static String fill(String name, Map<String, ?> values) {
        return TEMPLATES
                .computeIfAbsent(
                        name,
                        file -> Mustache.compiler()
                                .withEscaper(Xml::escape)
                                .emptyStringIsFalse(true)
                                .compile(text(file)))
                .execute(values)
                .strip();
    }

    static String text(String name) {
        return Resources.text("prompts/" + name + ".md");
    }

    /** The one envelope that a prompt is. */
    static String turn(TurnRequest assignment, List<String> parts) {
        return Xml.element(
                "turn",
                "\n" + String.join("\n", parts) + "\n",
                "seat",
                assignment.seat(),
                "phase",
                assignment.phase().word(),
                "round",
                assignment.round(),
                "candidates",
                assignment.subjects().stream().map(String::valueOf).collect(joining(" ")));
    }

    static String goal(RoomState state) {
        return Xml.element(
                "goal",
                fill(
                        "goal",
                        Map.of(
                                "statement",
                                state.goal().statement(),
                                "criteria",
                                state.goal().criteria(),
                                "bar",
                                Wording.bar(state))));
    }

    /** A message as a seat gets it. With no {@code from} it is anonymous. */
    static String message(Message message, @Nullable String from, String body) {
        return Xml.element(
                "message",
                Xml.escape(body),
                "seq",
                message.seq(),
                "from",
                from,
                "kind",
                message.command() != null ? message.command().kind().word() : message.kind(),
                "in_reply_to",
                message.inReplyTo(),
                "score",
                message.score() == null ? null : Numbers.plain(message.score()),
                "vote",
                message.vote() == null ? null : message.vote().word());
    }
}

package dev.roomyx.debate.reply;

import static java.util.stream.Collectors.joining;

import dev.roomyx.json.JsonObject;
import dev.roomyx.secret.SecretScanner;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A message as a model wrote it, before any check. Its fields are found under any of the names that models give them. */
public final class RawMessage {
    private static final List<String> KIND_KEYS = List.of("kind", "type");
    private static final List<String> BODY_KEYS = List.of(
            "body",
            "text",
            "content",
            "message",
            "reason",
            "reasons",
            "reasoning",
            "rationale",
            "explanation",
            "comment",
            "description");
    private static final List<String> TARGET_KEYS =
            List.of("inreplyto", "replyto", "revises", "candidate", "candidateid", "candidateseq", "target", "seq");
    private static final List<String> SCORE_KEYS = List.of("score", "rating");
    private static final List<String> VOTE_KEYS = List.of("vote");
    private static final Pattern NOT_LETTERS = Pattern.compile("[^a-z]");

    private final Map<String, @Nullable Object> fields = new HashMap<>();

    RawMessage(JsonObject json) {
        json.keys().forEach(key -> fields.put(lettersOf(key), withoutKeys(json.get(key))));
    }

    /** Masks the keys in a field, which a seat with tools may have read. */
    private static @Nullable Object withoutKeys(@Nullable Object value) {
        if (value instanceof List<?> lines && lines.stream().allMatch(String.class::isInstance)) {
            return lines.stream()
                    .map(line -> SecretScanner.maskCertain((String) line))
                    .toList();
        }
        return value instanceof String text ? SecretScanner.maskCertain(text) : value;
    }

    /** The text's letters in lower case, so that {@code inReplyTo}, {@code in-reply-to} and {@code Yes.} all compare well. */
    static String lettersOf(String text) {
        return NOT_LETTERS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** Whether the object says something itself, as opposed to wrapping messages or being some other JSON. */
    boolean hasContent() {
        return "withdraw".equals(kind())
                || isScalar(score())
                || isScalar(vote())
                || isPass()
                || isOfKind(ReplyKind.LOOKUP)
                || !body().isEmpty()
                || !text("quote", "snippet", "severity").isEmpty();
    }

    /** Whether the model wrote its pass as a message. */
    public boolean isPass() {
        return kind() instanceof String word && lettersOf(word).equals("pass");
    }

    /** Whether the model gave the message this kind, however it spelt that. */
    public boolean isOfKind(ReplyKind wanted) {
        return kind() instanceof String word && lettersOf(word).equals(lettersOf(wanted.word()));
    }

    private static boolean isScalar(@Nullable Object value) {
        return value instanceof String || value instanceof Number || value instanceof Boolean;
    }

    @Nullable
    Object kind() {
        return first(KIND_KEYS);
    }

    /** The text, with a list of texts as its lines. It is empty if there is none. */
    public String body() {
        Object body = first(BODY_KEYS);
        if (body instanceof List<?> lines && lines.stream().allMatch(String.class::isInstance)) {
            return lines.stream().map(String::valueOf).collect(joining("\n"));
        }
        return body instanceof String text ? text : "";
    }

    /** An explicit {@code "in_reply_to": null} stands, since a {@code seq} beside it is the model's own numbering. */
    @Nullable
    Object target() {
        return TARGET_KEYS.stream()
                .filter(fields::containsKey)
                .findFirst()
                .map(fields::get)
                .orElse(null);
    }

    @Nullable
    Object score() {
        return first(SCORE_KEYS);
    }

    @Nullable
    Object vote() {
        return first(VOTE_KEYS);
    }

    private @Nullable Object first(List<String> keys) {
        return keys.stream()
                .map(fields::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The first of some keys that has a value, as text, or else an empty text. A list gives a line for each item. */
    public String text(String... keys) {
        Object value = first(List.of(keys));
        if (value instanceof List<?> lines) {
            return lines.stream().map(String::valueOf).collect(joining("\n"));
        }
        return value == null ? "" : value.toString();
    }
}

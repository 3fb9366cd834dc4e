package dev.roomyx.debate.reply;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.LenientJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the messages in a model's text, past any reasoning, prose, code fences and wrapper objects. It checks no meaning. */
public final class ReplyScanner {
    private static final Pattern REASONING_TAG = Pattern.compile(
            "(?<start><(?:think|thinking|thought|reasoning)>|\\[THINK]|◁think▷|<\\|channel\\|>analysis)"
                    + "|</(?:think|thinking|thought|reasoning)>|\\[/THINK]|◁/think▷|<\\|channel\\|>final",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern NO_PROSE = Pattern.compile("(?:[\\s,`]|json)*+");
    private static final Pattern PASS_IN_WORDS = Pattern.compile(
            "(?:[\\s`*\"]|json)*+(?:(?:I )?pass\\.?|\\[\\s*+]|\\{\\s*+})[\\s`*\"]*+", Pattern.CASE_INSENSITIVE);
    private static final Pattern PYTHON_NONE = Pattern.compile("(?<=:)\\s*+None(?=\\s*+[,}])");
    private static final Pattern BACKSLASH = Pattern.compile("\\\\([\"'\\\\/bfnrt]|u\\p{XDigit}{4})?");
    private static final Pattern START_OF_JSON =
            Pattern.compile("\\{\\s*+(?:[\"'“]|(?:messages|findings|kind|path|title)\\s*+:)|[\\[{]\\s*+\\z");
    private static final int MAX_ENCODINGS = 2;

    private static final Set<String> ENVELOPE_KEYS = Set.of("messages", "findings");

    private final String text;
    private final List<List<RawMessage>> replies = new ArrayList<>();

    /** Where the text after the model's reasoning begins. */
    private int answerStart;

    private final List<String> brokenJson = new ArrayList<>();

    /**
     * What a text holds.
     *
     * @param replies the replies in order, each as its messages. An empty one is a pass. There is more than one if the model wrote a
     *     draft, or repeated the example that it was shown.
     * @param brokenJson the pieces of JSON outside the reasoning that are broken or cut short, in which messages may be lost
     * @param answer the text after the reasoning
     */
    public record Scan(List<List<RawMessage>> replies, List<String> brokenJson, String answer) {}

    private ReplyScanner(String text) {
        this.text = text;
    }

    /** Returns the replies in a text. */
    public static Scan scan(String written) {
        String text = keepStrayBackslashes(written);
        Scan asWritten = new ReplyScanner(text).findReplies();
        if (!asWritten.replies().isEmpty()) {
            return asWritten;
        }
        return new ReplyScanner(mendQuoting(text)).findReplies();
    }

    /** A backslash that starts no escape is part of a path or a pattern. Jackson's lenient feature would drop it. */
    private static String keepStrayBackslashes(String text) {
        return BACKSLASH
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(match.group(1) != null ? match.group() : "\\\\"));
    }

    /** Undoes what no lenient feature of Jackson's covers: a reply inside a JSON string, curly quotes, and Python's null. */
    private static String mendQuoting(String text) {
        if (text.strip().startsWith("\"")) {
            for (LenientJson.Fragment wrapped : LenientJson.findAll("[" + text + "]")) {
                if (wrapped.value() instanceof List<?> items
                        && items.size() == 1
                        && items.get(0) instanceof String inner) {
                    return inner;
                }
            }
        }
        String straight = text.contains("“messages”") || text.contains("“body”")
                ? text.replace('“', '"').replace('”', '"')
                : text;
        return PYTHON_NONE.matcher(straight).replaceAll(" null");
    }

    private Scan findReplies() {
        List<RawMessage> loose = new ArrayList<>();
        int gapStart = -1;
        for (LenientJson.Fragment fragment : fragmentsOutsideReasoning()) {
            List<RawMessage> messages = new ArrayList<>();
            if (!collect(fragment.value(), messages, 0)) {
                loose.addAll(messages);
                continue;
            }
            if (gapStart >= 0
                    && NO_PROSE.matcher(text.substring(gapStart, fragment.start()))
                            .matches()) {
                replies.get(replies.size() - 1).addAll(messages);
            } else {
                replies.add(messages);
            }
            gapStart = fragment.end();
        }
        if (!loose.isEmpty()) {
            // First in the list is last in rank: beside a proper envelope, these are likely to be quotations.
            replies.add(0, loose);
        }
        if (replies.isEmpty()
                && PASS_IN_WORDS
                        .matcher(text)
                        .region(answerStart, text.length())
                        .matches()) {
            replies.add(List.of());
        }
        return new Scan(replies, brokenJson, text.substring(answerStart));
    }

    /** A closing tag needs no opening one, since many chat templates put that in the prompt. Tags inside JSON are text. */
    private List<LenientJson.Fragment> fragmentsOutsideReasoning() {
        List<LenientJson.Fragment> fragments = LenientJson.findAll(text);
        List<LenientJson.Fragment> kept = new ArrayList<>();
        Matcher tag = REASONING_TAG.matcher(text);
        boolean reasoning = false;
        int gapStart = 0;
        for (int index = 0; index <= fragments.size(); index++) {
            boolean last = index == fragments.size();
            int gapEnd = last ? text.length() : fragments.get(index).start();
            tag.region(gapStart, gapEnd);
            while (tag.find()) {
                boolean opens = tag.group("start") != null;
                if (!opens && !reasoning) {
                    kept.clear();
                    brokenJson.clear();
                }
                reasoning = opens;
                answerStart = opens ? text.length() : tag.end();
            }
            String gap = reasoning ? "" : text.substring(Math.max(gapStart, answerStart), gapEnd);
            if (START_OF_JSON.matcher(gap).find()) {
                brokenJson.add(gap);
            }
            if (!last) {
                gapStart = fragments.get(index).end();
                if (!reasoning) {
                    kept.add(fragments.get(index));
                }
            }
        }
        return kept;
    }

    /**
     * Adds the messages that a JSON value is or holds.
     *
     * @param encodings how many strings of JSON have been opened on the way to this value
     * @return whether the value is or holds a {@code {"messages": …}} envelope
     */
    private static boolean collect(@Nullable Object value, List<RawMessage> messages, int encodings) {
        if (value instanceof JsonObject object) {
            return collectFromObject(object, messages, encodings);
        }
        boolean enveloped = false;
        if (value instanceof List<?> items) {
            for (Object item : items) {
                enveloped |= collect(item, messages, encodings);
            }
        } else if (value instanceof String encoded && isJsonText(encoded) && encodings < MAX_ENCODINGS) {
            for (LenientJson.Fragment fragment : LenientJson.findAll(encoded)) {
                enveloped |= collect(fragment.value(), messages, encodings + 1);
            }
        }
        return enveloped;
    }

    private static boolean collectFromObject(JsonObject object, List<RawMessage> messages, int encodings) {
        List<String> envelopes = object.keys().stream()
                .filter(key -> ENVELOPE_KEYS.contains(RawMessage.lettersOf(key)))
                .toList();
        if (!envelopes.isEmpty()) {
            boolean enveloped = false;
            for (String key : envelopes) {
                enveloped |= collectFromEnvelope(object.get(key), messages, encodings);
            }
            return enveloped;
        }
        RawMessage message = new RawMessage(object);
        if (message.hasContent() && (message.kind() != null || !isJsonText(message.body()))) {
            messages.add(message);
            return false;
        }
        return collect(object.keys().stream().map(object::get).toList(), messages, encodings);
    }

    /** An envelope whose content is neither empty nor messages, such as an echo of the schema, is no reply. */
    private static boolean collectFromEnvelope(@Nullable Object content, List<RawMessage> messages, int encodings) {
        if (content == null || content.equals(List.of()) || content.equals("[]")) {
            return true;
        }
        int before = messages.size();
        for (Object item : content instanceof List<?> items ? items : List.of(content)) {
            if (item instanceof String body && !isJsonText(body)) {
                messages.add(new RawMessage(new JsonObject().put("body", body)));
            } else if (item instanceof JsonObject object && object.get("kind") instanceof String) {
                messages.add(new RawMessage(object));
            } else {
                collect(item, messages, encodings);
            }
        }
        return messages.size() > before;
    }

    private static boolean isJsonText(String text) {
        String start = text.stripLeading();
        return start.startsWith("{") || start.startsWith("[{");
    }
}

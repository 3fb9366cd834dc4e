package dev.roomyx.web.room;

import dev.roomyx.debate.outside.OpenTurn;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Turn;
import dev.roomyx.text.Numbers;
import dev.roomyx.web.page.FormText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The form in which a person takes an outside seat's turn. Its fields follow from the turn's JSON schema, and each row is one
 * message of the reply. A row whose text is left empty is no message.
 */
record TurnForm(
        String turn,
        Author seat,
        String phase,
        long round,
        String instruction,
        String prompt,
        String due,
        List<Row> rows) {
    private static final List<String> PHASES_WITH_FREE_ROWS =
            List.of(Turn.BRIEF_PHASE, Turn.MERGE_PHASE, Turn.FIND_PHASE);
    private static final int FREE_ROWS = 4;
    private static final List<String> ASIDES = List.of("question", "withdraw");
    private static final Map<String, String> LABELS = Map.of(
            "kind",
            "Kind",
            "in_reply_to",
            "About message",
            "body",
            "Your words",
            "score",
            "Score",
            "vote",
            "Vote",
            "path",
            "File",
            "line",
            "Line",
            "quote",
            "The code, copied exactly",
            "severity",
            "Severity",
            "duplicate_of",
            "The same as finding");

    /** @param subject the message that the row is about, if it has one of its own */
    record Row(@Nullable MessageView subject, List<Field> fields) {}

    /** A field. It is hidden if it has a {@code fixed} value, and otherwise a choice, a number or text. */
    record Field(
            String name,
            String label,
            String fixed,
            List<String> choices,
            boolean isNumber,
            String min,
            String max,
            boolean isLong) {
        boolean isChoice() {
            return !choices.isEmpty();
        }

        boolean isLine() {
            return !isChoice() && !isNumber && !isLong;
        }
    }

    static TurnForm of(OpenTurn turn, LogSnapshot log) {
        List<Row> rows = new ArrayList<>();
        boolean pitching = turn.phase().equals("pitch");
        if (pitching
                || PHASES_WITH_FREE_ROWS.contains(turn.phase())
                || turn.candidates().isEmpty()) {
            int count = PHASES_WITH_FREE_ROWS.contains(turn.phase()) ? FREE_ROWS : 1;
            IntStream.range(0, count).forEach(index -> rows.add(new Row(null, fields(turn, index, null))));
        } else {
            for (long seq : turn.candidates()) {
                Message subject = log.find(seq);
                rows.add(
                        new Row(subject == null ? null : MessageView.of(subject, log), fields(turn, rows.size(), seq)));
            }
        }
        return new TurnForm(
                turn.id(),
                Author.of(turn.seat(), log.state().roster()),
                turn.phase(),
                turn.round(),
                pitching && propertiesOf(turn).has("final")
                        ? "Answer the question in full. If it has one checkable answer, also give that in a few words, as final."
                        : instructionFor(turn.phase()),
                turn.prompt(),
                turn.due(),
                rows);
    }

    /** Whether every row must be filled in. */
    boolean needsAllRows() {
        return List.of("score", "vote", Turn.VERIFY_PHASE).contains(phase);
    }

    private static String instructionFor(String phase) {
        return switch (phase) {
            case "pitch" ->
                "Propose one answer, with its title on the first line. After the first round you may leave it empty, or revise your own pitch.";
            case "challenge" -> "Challenge what you doubt, and leave the others empty.";
            case "answer" -> "Answer each challenge.";
            case "score" -> "Score each candidate, and say why.";
            case "vote" -> "Vote on each candidate, and say why.";
            case Turn.BRIEF_PHASE ->
                "Give the reasons, the risks and the next steps, each with the message that it comes from.";
            case Turn.MERGE_PHASE ->
                "Write the whole answer as a pitch, from the drafts and checks in the instructions below. The other rows are for its points.";
            case Turn.FIND_PHASE -> "Report each fault that you find. The text to review is in the instructions below.";
            case Turn.VERIFY_PHASE -> "Say whether each finding is real.";
            default -> "Answer the owner.";
        };
    }

    private static JsonObject propertiesOf(OpenTurn turn) {
        return turn.schema()
                .object("properties")
                .object("messages")
                .object("items")
                .object("properties");
    }

    private static List<Field> fields(OpenTurn turn, int row, @Nullable Long subject) {
        JsonObject properties = propertiesOf(turn);
        List<Field> fields = new ArrayList<>();
        for (String key : properties.keys()) {
            JsonObject schema = withoutNull(properties.object(key));
            if (schema != null) {
                boolean optional = properties.object(key).has("anyOf");
                fields.add(field(row + "." + key, key, schema, optional, key.equals("in_reply_to") ? subject : null));
            }
        }
        return fields;
    }

    /** The schema of a value apart from its being null, or {@code null} if it can be nothing else. */
    private static @Nullable JsonObject withoutNull(JsonObject schema) {
        List<JsonObject> forms = schema.has("anyOf") ? schema.items("anyOf", JsonObject.class) : List.of(schema);
        return forms.stream()
                .filter(form -> !form.text("type").equals("null"))
                .findFirst()
                .orElse(null);
    }

    private static Field field(String name, String key, JsonObject schema, boolean optional, @Nullable Long subject) {
        List<String> choices = new ArrayList<>(optional ? List.of("") : List.of());
        schema.items("enum", Object.class).stream()
                .map(Json::compact)
                .map(choice -> choice.replace("\"", ""))
                .filter(choice -> !ASIDES.contains(choice))
                .forEach(choices::add);
        String fixed = choices.size() == 1 ? choices.get(0) : "";
        return new Field(
                name,
                LABELS.getOrDefault(key, key),
                subject != null ? subject.toString() : fixed,
                choices,
                choices.isEmpty() && !schema.text("type").equals("string"),
                bound(schema, "minimum"),
                bound(schema, "maximum"),
                List.of("body", "quote").contains(key));
    }

    private static String bound(JsonObject schema, String key) {
        return schema.has(key) ? Numbers.plain(schema.number(key)) : "";
    }

    /** Turns the submitted fields into the reply that the turn asks for. The run checks what it means. */
    static String toReply(OpenTurn turn, Map<String, String> submitted) {
        JsonObject properties = propertiesOf(turn);
        List<JsonObject> messages = new ArrayList<>();
        for (int row = 0; submitted.containsKey(row + ".body"); row++) {
            JsonObject message = new JsonObject();
            for (String key : properties.keys()) {
                JsonObject schema = withoutNull(properties.object(key));
                String text = FormText.orNull(submitted.get(row + "." + key));
                boolean isNumber =
                        schema != null && text != null && !schema.text("type").equals("string");
                message.putNullable(
                        key,
                        isNumber ? Json.parse(Numbers.plain(Numbers.parse(key, Objects.requireNonNull(text)))) : text);
            }
            if (message.has("body")) {
                messages.add(message);
            } else if (message.has("score") || message.has("quote")) {
                throw new RoomyxException("Each score or finding needs a few words with it.");
            }
        }
        return new JsonObject().put("messages", messages).toString();
    }
}

package dev.roomyx.debate.lookup;

import static java.util.stream.Collectors.joining;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.debate.prompt.TurnPrompt;
import dev.roomyx.debate.reply.RawMessage;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.ReplyReader;
import dev.roomyx.debate.reply.ReplyScanner;
import dev.roomyx.debate.reply.SchemaDialect;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.debate.reply.TurnReplies;
import dev.roomyx.log.Lookup;
import dev.roomyx.log.Marks;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.SafeText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Answers a seat's look-ups and asks it again, a bounded number of times. Its first reply without any goes to the turn's own rules. */
final class LookupReplies implements TurnReplies {
    static final int MAX_ROUNDS = 3;
    static final int MAX_IN_A_REPLY = 8;

    private static final int MAX_CHARS_IN_A_TURN = 80_000;
    private static final int MAX_FIELD_CHARS = 300;
    private static final int MAX_NOTES_CHARS = 8_000;
    private static final Pattern LINES_AFTER_PATH = Pattern.compile("(.+?)[:#]L?(\\d+(?:-L?\\d+)?)");

    private final LookupRules rules;
    private final Supplier<SchemaDialect> dialect;
    private final Set<Lookup> served = new LinkedHashSet<>();
    private TurnPrompt prompt;
    private int roundsLeft = MAX_ROUNDS;
    private long charsServed;
    private TurnReplies answers;

    LookupReplies(LookupRules rules, Supplier<SchemaDialect> dialect) {
        this.rules = rules;
        this.dialect = dialect;
        this.prompt = rules.turn().prompt();
        this.answers = rules.turn().rules().gatherReplies(prompt, dialect);
    }

    /** Returns the instruction that offers look-ups, with what the seat wrote when it last asked for some. */
    static String offer(int roundsLeft, String notes) {
        return PromptTemplates.fill(
                "lookups",
                Map.of("mayLookUp", roundsLeft > 0, "rounds", roundsLeft, "each", MAX_IN_A_REPLY, "notes", notes));
    }

    @Override
    public Next add(TurnResult result) {
        ReplyScanner.Scan reply = ReplyScanner.scan(
                roundsLeft > 0 && result.text().length() <= ReplyReader.MAX_REPLY_CHARS ? result.text() : "");
        List<Lookup> asked = lookupsIn(reply);
        if (asked.isEmpty()) {
            roundsLeft = 0;
            return answers.add(result);
        }
        for (Lookup lookup : asked) {
            if (charsServed < MAX_CHARS_IN_A_TURN && served.add(lookup)) {
                String answer = rules.service().answer(lookup);
                charsServed += answer.length();
                prompt = prompt.withLookups(List.of(answer));
            }
        }
        roundsLeft = charsServed < MAX_CHARS_IN_A_TURN ? roundsLeft - 1 : 0;
        answers = rules.turn().rules().gatherReplies(prompt, dialect);
        String notes = SafeText.excerpt(SecretScanner.maskCertain(reply.answer()), MAX_NOTES_CHARS);
        return new AskAgain(
                prompt.followedBy(offer(roundsLeft, notes)),
                roundsLeft > 0 ? rules : rules.turn().rules());
    }

    /** Reads the last reply of a text, since an earlier one is a draft or an example. */
    private static List<Lookup> lookupsIn(ReplyScanner.Scan text) {
        if (text.replies().isEmpty()) {
            return List.of();
        }
        return text.replies().get(text.replies().size() - 1).stream()
                .filter(raw -> raw.isOfKind(ReplyKind.LOOKUP))
                .map(LookupReplies::lookupOf)
                .distinct()
                .limit(MAX_IN_A_REPLY)
                .toList();
    }

    private static Lookup lookupOf(RawMessage raw) {
        String path = field(raw, "path", "file");
        String lines = (field(raw, "lines", "range", "line", "startline") + " " + field(raw, "endline"))
                .strip()
                .replaceAll("\\s+", "-");
        Matcher both = LINES_AFTER_PATH.matcher(path);
        String search = field(raw, "search", "query");
        return both.matches() ? new Lookup(both.group(1), both.group(2), search) : new Lookup(path, lines, search);
    }

    private static String field(RawMessage raw, String... keys) {
        return SafeText.excerpt(raw.text(keys), MAX_FIELD_CHARS);
    }

    @Override
    public List<SeatMessage> messages() {
        if (served.isEmpty()) {
            return answers.messages();
        }
        String note = "The seat " + prompt.seat() + " looked up "
                + served.stream().map(Lookup::describe).collect(joining(", ")) + ".";
        SeatMessage record =
                new SeatMessage(ReplyKind.LOOKUP, note, null, null, null, Marks.lookingUp(List.copyOf(served)));
        return Stream.concat(answers.messages().stream(), Stream.of(record)).toList();
    }
}

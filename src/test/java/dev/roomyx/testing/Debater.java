package dev.roomyx.testing;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeModel.Reply;
import dev.roomyx.testing.FakeModel.Request;
import dev.roomyx.testing.FakeModel.Say;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One turn as the fake model sees it, and the replies of a seat that plays along. */
public record Debater(String seat, String phase, int round, List<Long> subjects, String prompt) {
    private static final Pattern ENVELOPE =
            Pattern.compile("<turn seat=\"(\\w+)\" phase=\"(\\w+)\" round=\"(\\d+)\" candidates=\"([\\d ]*)\">");

    public static Debater of(Request request) {
        Matcher turn = ENVELOPE.matcher(request.prompt());
        if (!turn.find()) {
            return new Debater("", "", 0, List.of(), request.prompt());
        }
        return new Debater(
                turn.group(1),
                turn.group(2),
                Integer.parseInt(turn.group(3)),
                Sandbox.words(turn.group(4)).stream().map(Long::valueOf).toList(),
                request.prompt());
    }

    public boolean is(String who, String when) {
        return seat.equals(who) && phase.equals(when);
    }

    /** Pitches once, challenges and answers everything, gives every candidate {@code score}, and votes yes. */
    public Reply scoring(double score) {
        return switch (phase) {
            case "pitch" -> round > 1 ? pass() : pitch("idea-of-" + seat, null);
            case "score" -> each("vote", message -> message.put("score", score));
            case "vote" ->
                each(
                        "vote",
                        message -> message.put("vote", "yes")
                                .put("score", prompt.contains("- the score, from") ? score : null));
            case "merge" ->
                say(List.of(
                        message("pitch", "the-merged-text").put("in_reply_to", subjects.get(0)),
                        message("correction", "the-correction").put("in_reply_to", shown().get(shown().size() - 1)),
                        message("reason", "the-reason").put("in_reply_to", subjects.get(0))));
            case "challenge", "answer" -> each(phase, message -> message);
            case "reply" -> each("answer", message -> message.put("body", "reply-of-" + seat));
            case "brief" ->
                say(List.of(
                        message("reason", "the-reason").put("in_reply_to", subjects.get(0)),
                        message("risk", "the-risk").put("in_reply_to", shown().get(shown().size() - 1)),
                        message("next_step", "the-step").put("in_reply_to", subjects.get(0)),
                        message("risk", "made-up").put("in_reply_to", 9_999)));
            default -> new Say("done");
        };
    }

    /** Like {@link #scoring}, with a lower score for each later candidate, so that options do not tie. */
    public Reply preferringTheFirst() {
        return phase.equals("score")
                ? each("vote", score -> score.put("score", 91 - score.integer("in_reply_to", 1)))
                : scoring(90);
    }

    /** Finds and confirms a fault in line 2 of {@code src/Pay.java}. Outside a review, it scores every candidate 90. */
    public Reply findingADivisionByZero() {
        JsonObject finding = new JsonObject()
                .put("kind", "finding")
                .put("body", "Division by zero\nCount may be 0.")
                .put("path", "src/Pay.java")
                .put("line", 2)
                .put("quote", "total / count")
                .put("severity", "high");
        return switch (phase) {
            case "find" -> say(List.of(finding));
            case "verify" -> each("vote", message -> message.put("vote", "yes"));
            default -> scoring(90);
        };
    }

    public static Reply pass() {
        return say(List.of());
    }

    public static Reply pitch(String body, Long revises) {
        return say(List.of(message("pitch", body).putNullable("in_reply_to", revises)));
    }

    public Reply each(String kind, UnaryOperator<JsonObject> fill) {
        return say(subjects.stream()
                .map(seq ->
                        fill.apply(message(kind, "a " + phase + " on " + seq).put("in_reply_to", seq)))
                .toList());
    }

    public static JsonObject message(String kind, String body) {
        return new JsonObject()
                .put("kind", kind)
                .put("body", body)
                .putNullable("in_reply_to", null)
                .putNullable("score", null)
                .putNullable("vote", null);
    }

    public static Reply say(List<JsonObject> messages) {
        return new Say(new JsonObject().put("messages", messages).toString());
    }

    /** The seqs of the messages in the prompt, in order. */
    public List<Long> shown() {
        return Pattern.compile("<message seq=\"(\\d+)\"")
                .matcher(prompt)
                .results()
                .map(match -> Long.valueOf(match.group(1)))
                .toList();
    }

    /** The seq of the seat's own candidate, as a pitch turn's standings give it, or null. */
    public Long ownPitch() {
        Matcher own = Pattern.compile("(\\d+) \\(yours\\)").matcher(prompt);
        return own.find() ? Long.valueOf(own.group(1)) : null;
    }
}

package dev.roomyx.web;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The replies of a debate that takes two rounds, with a revision and a question to the owner, and of a review with one finding. */
final class ScriptedDebate {
    private static final Map<String, String> PITCHES = Map.of(
            "builder", """
            **A jobs table in Postgres**

            Workers take rows with `FOR UPDATE SKIP LOCKED`. The invoice and its job commit in one transaction, so neither can exist without the other.

            | Load | Workers | Delay |
            |---|---|---|
            | Today, 900 a day | 1 | under 1 s |
            | A hundred times that | 4 | about 2 s |

            ```sql
            select * from jobs where run_at <= now() for update skip locked limit 10;
            ```""",
            "sceptic",
                    "**Redis streams**\n\nWe already run Redis for sessions. Consumer groups give us retries, and it will take a hundred times our load.",
            "advocate",
                    "**A hosted workflow service**\n\nRetries, timers and a dashboard come ready-made, and support can see where an invoice is stuck.");

    private ScriptedDebate() {}

    static Reply replyTo(Debater turn) {
        return switch (turn.phase()) {
            case "pitch" -> pitch(turn);
            case "challenge" ->
                turn.each(
                        "challenge",
                        message -> message.put(
                                "body",
                                "A worker charges the card and dies before it commits. What stops a second charge?"));
            case "answer" ->
                turn.each(
                        "answer",
                        message -> message.put(
                                "body",
                                "The invoice's id is the idempotency key, so the second call changes nothing."));
            case "score" ->
                turn.each(
                        "vote",
                        message -> message.put("score", score(turn, message))
                                .put("body", "Judged on how it survives a crash, and on what three people can run."));
            case "brief" -> brief(turn);
            case "merge" ->
                Debater.say(List.of(
                        Debater.message(
                                "pitch",
                                "**Postgres, with idempotency keys**\n\nEach charge carries the invoice's id."),
                        Debater.message("correction", "A retry could charge twice.")
                                .put("in_reply_to", turn.subjects().get(0)),
                        Debater.message("question", "How many invoices do you send at the end of a month?")));
            case "vote" ->
                turn.each(
                        "vote",
                        message -> message.put("vote", message.integer("in_reply_to", 1) > 10 ? "yes" : "no")
                                .put("score", score(turn, message)));
            case "find" -> turn.seat().equals("correctness") ? Debater.say(List.of(division())) : Debater.pass();
            case "verify" ->
                turn.each(
                        "vote", message -> message.put("vote", "yes").put("body", "An empty list reaches this line."));
            default -> turn.scoring(0);
        };
    }

    private static Reply pitch(Debater turn) {
        String pitch = PITCHES.get(turn.seat());
        if (turn.round() > 1) {
            return turn.seat().equals("builder")
                    ? Debater.pitch(
                            pitch + "\n\nEach charge carries the invoice's id as its idempotency key.", turn.ownPitch())
                    : Debater.pass();
        }
        JsonObject question = Debater.message("question", "How many invoices do you send at the end of a month?");
        return turn.seat().equals("sceptic")
                ? Debater.say(List.of(Debater.message("pitch", pitch), question))
                : Debater.pitch(pitch, null);
    }

    /** Only a revised pitch reaches the bar. */
    private static long score(Debater turn, JsonObject message) {
        long seq = message.integer("in_reply_to", 1);
        long bySeat = turn.seat().length() - 7L;
        if (seq > 10) {
            return 88 + 4 * bySeat;
        }
        return 78 - 4 * seq - 3L * (turn.round() - 1) + 5 * bySeat;
    }

    private static Reply brief(Debater turn) {
        long source = turn.subjects().get(0);
        return Debater.say(Stream.of(
                        Debater.message("reason", "An invoice and its job commit together, so none is lost."),
                        Debater.message("reason", "It adds nothing new for a team of three to run."),
                        Debater.message("risk", "A long transaction delays the vacuum of the jobs table."),
                        Debater.message("next_step", "Add the idempotency key to the payment client."))
                .map(message -> message.put("in_reply_to", source))
                .toList());
    }

    private static JsonObject division() {
        return new JsonObject()
                .put("kind", "finding")
                .put("path", "src/Pay.java")
                .put("line", 3)
                .put("quote", "total / count")
                .put("severity", "high")
                .put(
                        "body",
                        "Division by zero for a customer with no invoices\n`average` throws when `count` is 0, which fails the whole monthly run.");
    }
}

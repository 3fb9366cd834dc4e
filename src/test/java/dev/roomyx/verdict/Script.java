package dev.roomyx.verdict;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Change;
import dev.roomyx.log.Goal;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Message;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A room in a line of shorthand. Steps are separated by commas and numbered from 1, and each is {@code from what [target]
 * [score] [vote] [seen=N]}.
 */
final class Script {
    private Script() {}

    static RoomState state(String roster, Long quorum) {
        return new RoomState(
                new GoalEdit("g", null, null, null, null, quorum).create(0), new Roster(Roster.parse(roster)));
    }

    static List<Message> messages(String script) {
        String[] steps = script.split(",");
        return IntStream.range(0, steps.length)
                .mapToObj(i -> Message.fromJson(step(i + 1, steps[i].strip().split(" "))))
                .toList();
    }

    static JsonObject step(long seq, String[] words) {
        JsonObject json = new JsonObject()
                .put("type", "message")
                .put("seq", seq)
                .put("from", words[0])
                .put("body", "")
                .put("kind", words[1]);
        for (String word : List.of(words).subList(2, words.length)) {
            if (word.startsWith("seen=")) {
                json.put("seen", Long.valueOf(word.substring(5)));
            } else if (word.matches("[-\\d.]+")) {
                json.put(json.has("in_reply_to") ? "score" : "in_reply_to", Double.valueOf(word));
            } else {
                json.put("vote", word);
            }
        }
        return switch (words[1]) {
            case "veto", "constraint" ->
                json.put("kind", "status")
                        .put("command", new JsonObject().put("id", "cmd-" + seq).put("kind", words[1]));
            case "missed-score", "missed-vote" -> {
                List<Long> missed = List.of(json.integer("in_reply_to", 1));
                String phase = words[1].substring("missed-".length());
                Turn turn = new Turn(words[0], 1, phase, Turn.ABSENT, 1, "openai", null, 0, 1, missed, null, null);
                yield json.put("from", "dispatcher")
                        .put("kind", "status")
                        .putNullable("in_reply_to", null)
                        .put("turn", turn.toJson());
            }
            case "edit" ->
                json.put("kind", "goal_edit")
                        .put("change", Json.parse(Json.compact(new Change.NewGoal(Goal.of("new")))));
            case "add" ->
                json.put("kind", "add_participant")
                        .put("change", Json.parse(Json.compact(new Change.Newcomers(List.of(new Person("di", "Di"))))));
            default -> json;
        };
    }
}

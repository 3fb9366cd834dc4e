package dev.roomyx.manual;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Plays the seats in the manual's examples, with the model-written messages of {@code guides/replies.jsonl}.
 *
 * <p>Each line there is a message, with the {@code phase} in which it is sent and optionally the one {@code seat} that
 * sends it. A line with {@code on} replies to the message that begins with those words, if the turn is about that
 * message. A line without it is sent in the first round. A seat for which no line applies passes.
 */
final class ScriptedSeats {
    /** The only model that this server has. */
    static final String MODEL = "scripted";

    private final List<JsonObject> script;

    ScriptedSeats() throws IOException {
        script = Files.readAllLines(Path.of("src/test/resources/guides/replies.jsonl")).stream()
                .map(Json::parseObject)
                .toList();
    }

    FakeModel.Reply reply(FakeModel.Request request) {
        String model = request.body().string("model");
        if (!model.equals(MODEL)) {
            return new FakeModel.Fail(404, "model '" + model + "' not found");
        }
        Debater turn = Debater.of(request);
        List<JsonObject> messages = new ArrayList<>();
        for (JsonObject line : script) {
            if (!turn.is(line.has("seat") ? line.string("seat") : turn.seat(), line.string("phase"))) {
                continue;
            }
            if (line.has("on")) {
                Long target = findTarget(turn, line.string("on"));
                if (target != null) {
                    messages.add(new JsonObject().putAll(line).put("in_reply_to", target));
                }
            } else if (turn.round() == 1) {
                messages.add(line);
            }
        }
        return Debater.say(messages);
    }

    /** The seq of the message with these first words, or null if the turn may not reply to one. */
    private static Long findTarget(Debater turn, String firstWords) {
        Matcher message = Pattern.compile("<message seq=\"(\\d+)\"[^>]*>\\s*" + Pattern.quote(firstWords))
                .matcher(turn.prompt());
        if (!message.find()) {
            return null;
        }
        Long seq = Long.valueOf(message.group(1));
        boolean mayCiteAnyMessage = List.of("brief", "merge").contains(turn.phase());
        return mayCiteAnyMessage || turn.subjects().contains(seq) ? seq : null;
    }
}

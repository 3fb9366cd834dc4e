package dev.roomyx.debate.answer;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.text.SafeText;

/**
 * One statement in an answer.
 *
 * @param seq the message of the log that it rests on
 * @param from the id of that message's author
 */
public record AnswerPoint(String text, long seq, String from) implements ToJson {
    private static final int EXCERPT_CHARS = 600;

    /** Reads what {@link #toJson} wrote. */
    public static AnswerPoint fromJson(JsonObject json) {
        return new AnswerPoint(json.string("text"), json.integer("seq", 1), json.string("from"));
    }

    /** A message in its author's own words, cut if it is long. */
    public static AnswerPoint excerptOf(Message message, Roster roster) {
        return new AnswerPoint(
                SafeText.excerpt(message.body(), EXCERPT_CHARS), message.seq(), roster.idOf(message.from()));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("text", text).put("seq", seq).put("from", from);
    }
}

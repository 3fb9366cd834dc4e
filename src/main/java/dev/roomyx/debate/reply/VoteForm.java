package dev.roomyx.debate.reply;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Vote;
import java.util.List;

/** The form of a vote on a candidate. */
record VoteForm() implements MessageForm {
    @Override
    public SeatMessage check(MessageChecker message) {
        SeatMessage reason = message.asText();
        Vote vote = message.findVote();
        if (vote == null) {
            throw new RoomyxException("a \"vote\" must be \"yes\", \"no\" or \"reservations\"");
        }
        return new SeatMessage(reason.kind(), reason.body(), reason.inReplyTo(), null, vote);
    }

    @Override
    public JsonObject fields(SchemaDialect dialect) {
        return new JsonObject()
                .put("score", SchemaParts.type("null"))
                .put("vote", SchemaParts.oneOfWords(List.of(Vote.values())));
    }

    @Override
    public boolean isBallot() {
        return true;
    }
}

package dev.roomyx.debate.reply;

import dev.roomyx.json.JsonObject;

/** The form of a ballot that has both a score and a vote. */
record ScoreAndVoteForm(ScoreForm score, VoteForm vote) implements MessageForm {
    @Override
    public SeatMessage check(MessageChecker message) {
        SeatMessage scored = score.check(message);
        return new SeatMessage(
                scored.kind(),
                scored.body(),
                scored.inReplyTo(),
                scored.score(),
                vote.check(message).vote());
    }

    @Override
    public JsonObject fields(SchemaDialect dialect) {
        return score.fields(dialect).put("vote", vote.fields(dialect).object("vote"));
    }

    @Override
    public boolean isBallot() {
        return true;
    }

    @Override
    public boolean allowsPass() {
        return false;
    }
}

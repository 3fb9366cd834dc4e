package dev.roomyx.debate.reply;

import dev.roomyx.log.Marks;

/** The form of a point of the brief on a candidate. It may cite any message up to {@code lastSeq}. */
record BriefPointForm(long candidate, long lastSeq) implements MessageForm {
    @Override
    public SeatMessage check(MessageChecker message) {
        return new SeatMessage(
                message.kind(), message.body(), message.citation(lastSeq), null, null, Marks.about(candidate));
    }
}

package dev.roomyx.log;

/** Says how much of the log a message's author had seen, which decides whether a change of the rules voids a score. */
public final class SeenSeq {

    private SeenSeq() {}

    /** Returns the highest seq that the author had been shown. Without {@code seen}, that is the message's own. */
    public static long of(Message message) {
        Long seen = message.seen();
        return seen == null ? message.seq() : Math.min(seen, message.seq());
    }
}

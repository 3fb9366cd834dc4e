package dev.roomyx.log;

/** A fold over a log's messages, which keeps what has been learnt from them so far. */
public interface MessageTracker {
    /** Takes in the log's next message. */
    void add(Message message);
}

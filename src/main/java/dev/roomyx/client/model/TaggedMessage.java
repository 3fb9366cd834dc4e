package dev.roomyx.client.model;

import dev.roomyx.log.Message;

/** A message with its tag, which names the message that it replies to. */
public record TaggedMessage(Message message, String tag) {
    public long seq() {
        return message.seq();
    }
}

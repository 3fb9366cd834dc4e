package dev.roomyx.client;

import dev.roomyx.log.Message;

/** A message with its tag, which names the message that it replies to. */
record TaggedMessage(Message message, String tag) {
    long seq() {
        return message.seq();
    }
}

package dev.roomyx.agent;

import dev.roomyx.error.RoomyxException;

/** A conversation cannot be resumed, because the agent no longer has it. A new one can still be opened. */
public final class ConversationLostException extends RoomyxException {
    private static final long serialVersionUID = 1L;

    public ConversationLostException(String message, Throwable cause) {
        super(message, cause);
    }
}

package dev.roomyx.agent;

import dev.roomyx.error.RoomyxException;

/**
 * An agent cannot start until the user mends something, such as a program that is too old. Trying again is of no use.
 * The message names the cause and the mend.
 */
public final class AgentSetupException extends RoomyxException {
    private static final long serialVersionUID = 1L;

    public AgentSetupException(String message) {
        super(message);
    }
}

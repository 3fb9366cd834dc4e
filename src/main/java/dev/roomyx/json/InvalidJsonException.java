package dev.roomyx.json;

import dev.roomyx.error.RoomyxException;

/** JSON that cannot be parsed, or that lacks the expected shape. The message is a clause, for the caller to place. */
public final class InvalidJsonException extends RoomyxException {

    private static final long serialVersionUID = 1L;

    private final boolean unparsable;

    /** Reports well-formed JSON of the wrong shape. */
    public InvalidJsonException(String problem) {
        this(problem, false);
    }

    InvalidJsonException(String problem, boolean unparsable) {
        super(problem);
        this.unparsable = unparsable;
    }

    /** Whether the input was no JSON at all, as when it was cut short. */
    public boolean isUnparsable() {
        return unparsable;
    }
}

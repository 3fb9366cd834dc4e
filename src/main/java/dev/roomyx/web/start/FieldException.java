package dev.roomyx.web.start;

import dev.roomyx.error.RoomyxException;

/** Refuses the form for a new room because of one field, which the page then shows. */
final class FieldException extends RoomyxException {
    private static final long serialVersionUID = 1L;

    private final String field;

    FieldException(String field, String message) {
        super(message);
        this.field = field;
    }

    /** Returns the name of the field's input. */
    String field() {
        return field;
    }
}

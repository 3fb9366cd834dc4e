package dev.roomyx.web.start;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.error.SettingException;
import java.util.function.Supplier;

/**
 * A field of the form for a new room, at which a refusal can point.
 *
 * @param name that of its input
 * @param label what the form calls it
 */
record FormField(String name, String label) {
    static final FormField QUESTION = new FormField("question", "Question");
    static final FormField OPTIONS = new FormField("options", "Options");
    static final FormField SCOPE = new FormField("scope", "What to review");
    static final FormField RANGE = new FormField("range", "The range");
    static final FormField FILES = new FormField("files", "Files or folders");
    static final FormField CONTEXT = new FormField("context", "Context");
    static final FormField UPLOADS = new FormField("uploads", "Upload text files");
    static final FormField SEATS = new FormField("seats[0].name", "Seats");
    static final FormField PLAYED_BY = new FormField("seats[0].agent", "Played by");

    /** Returns a field in the row of a seat, whose index counts from 0. */
    static FormField ofSeat(int index, String part) {
        return new FormField("seats[" + index + "]." + part, "Seat " + (index + 1));
    }

    /** Returns a refusal that starts with this field's label. */
    FieldException refusal(String reason) {
        return new FieldException(name, label + ": " + reason);
    }

    /** Reads this field, and points at it if that is refused without naming another. */
    <T> T read(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (FieldException | SettingException named) {
            throw named;
        } catch (RoomyxException e) {
            throw refusal(e.getMessage());
        }
    }

    /** Like {@link #read}, for a step without a result. */
    void check(Runnable step) {
        read(() -> {
            step.run();
            return this;
        });
    }
}

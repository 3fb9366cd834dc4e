package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Keyword;
import java.util.function.Supplier;

/** One thing that a doctor checked. {@code remedy} is empty where there is nothing to do, or the detail says what. */
public record Finding(Level level, String subject, String detail, String remedy) {
    /** How much a finding matters. */
    public enum Level implements Keyword {
        OK,
        /** It works, but something is missing or out of date. */
        WARN,
        /** Something will fail. */
        FAIL
    }

    public static Finding ok(String subject, String detail) {
        return new Finding(Level.OK, subject, detail, "");
    }

    public static Finding warn(String subject, String detail, String remedy) {
        return new Finding(Level.WARN, subject, detail, remedy);
    }

    public static Finding fail(String subject, String detail, String remedy) {
        return new Finding(Level.FAIL, subject, detail, remedy);
    }

    /** What {@code check} says, or a failure with the error that it throws. */
    public static Finding of(String subject, Supplier<String> check) {
        try {
            return ok(subject, check.get());
        } catch (RoomyxException e) {
            return fail(subject, e.getMessage(), "");
        }
    }
}

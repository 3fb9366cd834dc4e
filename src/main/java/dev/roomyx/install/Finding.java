package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Keyword;
import java.util.function.Supplier;

/**
 * The result of one check of {@code roomyx doctor} or {@code roomyx host doctor}. It is printed as
 * {@code <level> <subject>: <detail>}, with the remedy on the next line, so it must hold no secret.
 *
 * @param level how serious it is
 * @param subject what was checked, in a word or two
 * @param detail what was found
 * @param remedy what the user should do; empty if there is nothing to do, or the detail already says it
 */
public record Finding(Level level, String subject, String detail, String remedy) {
    /** How serious a finding is. */
    public enum Level implements Keyword {
        /** The check passed. */
        OK,
        /** It works, but something is missing or out of date. */
        WARN,
        /** Something will fail. The doctor then exits with the code 1. */
        FAIL
    }

    /** Returns a finding for a check that passed, with no remedy. */
    public static Finding ok(String subject, String detail) {
        return new Finding(Level.OK, subject, detail, "");
    }

    /** Returns a finding for something that works, but is missing a part or is out of date. */
    public static Finding warn(String subject, String detail, String remedy) {
        return new Finding(Level.WARN, subject, detail, remedy);
    }

    /** Returns a finding for something that will not work until the remedy is applied. */
    public static Finding fail(String subject, String detail, String remedy) {
        return new Finding(Level.FAIL, subject, detail, remedy);
    }

    /**
     * Runs a check, and returns its outcome as a finding.
     *
     * @param subject what is checked
     * @param check returns the detail of an {@link Level#OK} finding. If it throws {@link RoomyxException}, the finding
     *     is a {@link Level#FAIL} with that message. Any other exception is passed on.
     */
    public static Finding of(String subject, Supplier<String> check) {
        try {
            return ok(subject, check.get());
        } catch (RoomyxException e) {
            return fail(subject, e.getMessage(), "");
        }
    }
}

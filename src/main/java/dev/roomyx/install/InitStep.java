package dev.roomyx.install;

import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * One row of the set-up.
 *
 * @param ticked whether it is applied unless the user says otherwise
 * @param skipReason why a row that would be ticked is not; empty otherwise
 * @param replaces whether applying it replaces a skill that is there
 */
public record InitStep(
        String label, Path path, boolean ticked, String skipReason, boolean replaces, Supplier<Result> action) {
    /** What applying a step did, in a few words. */
    public record Result(boolean changed, String outcome) {}

    static InitStep of(String label, Path path, boolean ticked, Supplier<Result> action) {
        return new InitStep(label, path, ticked, "", false, action);
    }
}

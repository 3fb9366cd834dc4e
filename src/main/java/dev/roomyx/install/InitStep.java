package dev.roomyx.install;

import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * One step that {@code roomyx init} or {@code roomyx setup} offers.
 *
 * @param path the file or directory that it writes
 * @param ticked whether it is applied unless the user says otherwise
 * @param skipReason why it is not ticked by default, such as an edited skill; empty if there is no such reason
 * @param replaces whether applying it replaces a skill that is there
 * @param action applies the step, and throws {@code RoomyxException} if that fails
 */
public record InitStep(
        String label, Path path, boolean ticked, String skipReason, boolean replaces, Supplier<Result> action) {
    /** What applying a step did, in a few words. */
    public record Result(boolean changed, String outcome) {}

    static InitStep of(String label, Path path, boolean ticked, Supplier<Result> action) {
        return new InitStep(label, path, ticked, "", false, action);
    }
}

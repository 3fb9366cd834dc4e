package dev.roomyx.install;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file of the skill at a target: how a sync found it, and what it did with it.
 *
 * @param name its path within the skill, such as {@code SKILL.md} or {@code reference/roomyx.md}
 * @param path where it is, or would be, on disk
 * @param state how it was found, before anything was written
 * @param written whether the sync wrote it
 * @param backup the copy of its earlier content, or {@code null} if nothing was replaced
 */
public record SkillFile(
        String name,
        Path path,
        State state,
        boolean written,
        @Nullable Path backup) implements ToJson {
    /** How a file compares with the bundled one, and with what roomyx last wrote there. */
    public enum State {
        /** It has the bundled content, and needs no writing. */
        CURRENT(""),
        /** It does not exist. */
        MISSING(""),
        /** It is exactly what roomyx last wrote, and the bundled content has changed since. */
        OUTDATED(""),
        /** It was changed after roomyx wrote it. */
        EDITED("was edited after roomyx wrote it"),
        /** It differs from the bundled content, and the config has no record that roomyx wrote it. */
        UNRECORDED("differs from the bundled one, and is unrecorded: roomyx did not write it"),
        /** It is a symbolic link that does not lead to the bundled content. It is never written. */
        SYMLINK("is a symlink, and is not written through");

        private final String warning;

        State(String warning) {
            this.warning = warning;
        }
    }

    /** Whether the file holds, or may hold, someone's own work. */
    boolean mayHoldUserEdits() {
        return !state.warning.isEmpty();
    }

    boolean wouldWrite() {
        return state != State.CURRENT && state != State.SYMLINK;
    }

    List<String> warnings() {
        return mayHoldUserEdits() ? List.of(path + " " + state.warning) : List.of();
    }

    /**
     * Returns {@code wouldWrite}, {@code written}, {@code backedUpTo}, {@code warnings} and {@code upToDate} for this
     * file alone.
     */
    @Override
    public JsonObject toJson() {
        return new SyncResult(new SkillTarget("", path, ""), List.of(this)).status();
    }
}

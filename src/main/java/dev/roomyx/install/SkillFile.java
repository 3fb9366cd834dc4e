package dev.roomyx.install;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file of the skill at a target, and what a sync did with it.
 *
 * @param name its path within the skill
 */
public record SkillFile(
        String name,
        Path path,
        State state,
        boolean written,
        @Nullable Path backup) implements ToJson {
    /** How the file was found. */
    public enum State {
        CURRENT(""),
        MISSING(""),
        /** An earlier release's, untouched. */
        OUTDATED(""),
        EDITED("was edited after roomyx wrote it"),
        UNRECORDED("differs from the bundled one, and is unrecorded: roomyx did not write it"),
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

    @Override
    public JsonObject toJson() {
        return new SyncResult(new SkillTarget("", path, ""), List.of(this)).status();
    }
}

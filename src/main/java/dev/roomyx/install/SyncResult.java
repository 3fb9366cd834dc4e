package dev.roomyx.install;

import static java.util.stream.Collectors.joining;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * What {@link SkillSyncService#sync} found and did at one target. The states are those from before the sync, so
 * {@link #upToDate()} is false for a sync that has just written a file.
 *
 * @param target the target that was synced
 * @param files every file of the skill, with the main one first
 */
public record SyncResult(SkillTarget target, List<SkillFile> files) implements ToJson {

    /** Returns whether every file already had the bundled content. */
    public boolean upToDate() {
        return files.stream().allMatch(file -> file.state() == SkillFile.State.CURRENT);
    }

    /** Returns whether any file needed writing, whether or not it was then written. A symbolic link does not count. */
    public boolean wouldWrite() {
        return files.stream().anyMatch(SkillFile::wouldWrite);
    }

    /** Returns whether this sync wrote any file. */
    public boolean written() {
        return files.stream().anyMatch(SkillFile::written);
    }

    /**
     * Returns a sentence for each file that may hold someone's own work: an edited or unrecorded file, or a symbolic
     * link.
     */
    public List<String> warnings() {
        return files.stream().flatMap(file -> file.warnings().stream()).toList();
    }

    boolean isInstalled() {
        return files.stream().anyMatch(file -> file.state() != SkillFile.State.MISSING);
    }

    /**
     * Describes the result in a few words, with the paths of any backups. The text starts with {@code already in sync},
     * {@code would write}, {@code written} or {@code not written}.
     */
    public String outcome() {
        String backups = files.stream()
                .map(SkillFile::backup)
                .filter(Objects::nonNull)
                .map(backup -> " (backup: " + backup + ")")
                .collect(joining());
        if (written()) {
            return "written" + backups;
        }
        if (upToDate()) {
            return "already in sync";
        }
        return wouldWrite() ? "would write; pass --yes to do so" : "not written";
    }

    JsonObject status() {
        Path backup = files.get(0).backup();
        return new JsonObject()
                .put("wouldWrite", wouldWrite())
                .put("written", written())
                .putNullable("backedUpTo", backup == null ? null : backup.toString())
                .put("warnings", warnings())
                .put("upToDate", upToDate());
    }

    /**
     * Returns the result as JSON. It has {@code target} and {@code path}; {@code wouldWrite}, {@code written},
     * {@code warnings} and {@code upToDate} for the whole skill; the main file's {@code backedUpTo}; and under
     * {@code files} each other file by its name.
     */
    @Override
    public JsonObject toJson() {
        JsonObject companions = new JsonObject();
        files.stream().skip(1).forEach(file -> companions.put(file.name(), file));
        return new JsonObject()
                .put("target", target.name())
                .put("path", target.file().toString())
                .putAll(status())
                .put("files", companions);
    }
}

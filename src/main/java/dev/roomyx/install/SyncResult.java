package dev.roomyx.install;

import static java.util.stream.Collectors.joining;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The skill's files at one target, the main one first. */
public record SyncResult(SkillTarget target, List<SkillFile> files) implements ToJson {

    public boolean upToDate() {
        return files.stream().allMatch(file -> file.state() == SkillFile.State.CURRENT);
    }

    public boolean wouldWrite() {
        return files.stream().anyMatch(SkillFile::wouldWrite);
    }

    public boolean written() {
        return files.stream().anyMatch(SkillFile::written);
    }

    public List<String> warnings() {
        return files.stream().flatMap(file -> file.warnings().stream()).toList();
    }

    boolean isInstalled() {
        return files.stream().anyMatch(file -> file.state() != SkillFile.State.MISSING);
    }

    /** In a few words, the first of which are {@code already in sync}, {@code would write}, {@code written} or {@code not written}. */
    public String outcome() {
        String backups = files.stream()
                .map(SkillFile::backup)
                .filter(Objects::nonNull)
                .map(backup -> " (backup: " + backup + ")")
                .collect(joining());
        if (written()) {
            return "written" + backups;
        }
        return upToDate() ? "already in sync" : wouldWrite() ? "would write; pass --yes to do so" : "not written";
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

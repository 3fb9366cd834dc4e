package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.DidYouMean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A place for the skill.
 *
 * @param name empty for a literal path
 * @param key the main file's key in the config: absolute for a named target, and as typed for a literal path
 */
public record SkillTarget(String name, Path file, String key) {
    private static final List<String> NAMES = List.of(
            "claude",
            "codex",
            "cursor",
            "grok",
            "claude-project",
            "codex-project",
            "cursor-project",
            "grok-project",
            "keryx",
            "agents",
            "agents-project");
    private static final String ALL = "all";

    /** One named target, or all of them. A path is refused. */
    public static List<SkillTarget> named(String name, Machine machine) {
        if (!name.equals(ALL) && !NAMES.contains(name)) {
            throw new RoomyxException("Unknown target \"" + name + "\". Use all, or one of: " + String.join(", ", NAMES)
                    + "." + DidYouMean.suggestion(name, NAMES));
        }
        return NAMES.stream()
                .filter(known -> name.equals(ALL) || known.equals(name))
                .map(known -> of(known, machine))
                .toList();
    }

    /** Like {@link #named}, and anything else is the path of the main file, unless it is a bare word that looks like a typo. */
    public static List<SkillTarget> parse(String text, Machine machine) {
        boolean bare = !text.contains("/") && !text.contains(".");
        if (bare
                && DidYouMean.nearest(
                                text,
                                Stream.concat(NAMES.stream(), Stream.of(ALL)).toList())
                        != null) {
            return named(text, machine);
        }
        Path file = machine.workingDirectory().resolve(text).normalize();
        if (text.endsWith("/") || Files.isDirectory(file)) {
            throw new RoomyxException(
                    file + " is a directory. Name the skill's main file, such as " + file.resolve("SKILL.md") + ".");
        }
        return List.of(new SkillTarget("", file, text));
    }

    static SkillTarget of(String name, Machine machine) {
        return in(name, agentFolder(name, machine).resolve(name.equals("keryx") ? "project-skills" : "skills"));
    }

    static SkillTarget in(String name, Path skills) {
        Path file = skills.resolve("startup-room/SKILL.md");
        return new SkillTarget(name, file, file.toString());
    }

    /** The folder whose existence shows that the target's agent is in use. */
    static Path agentFolder(String name, Machine machine) {
        if (name.equals("keryx")) {
            return machine.workingDirectory().resolve(".metaproject");
        }
        return (name.endsWith("-project") ? machine.workingDirectory() : machine.home())
                .resolve("." + name.replace("-project", ""));
    }
}

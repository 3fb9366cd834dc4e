package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.DidYouMean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A place at which {@link SkillSyncService} installs the skill. Get one from {@link #named} or {@link #parse}.
 *
 * <p>The targets {@code claude}, {@code codex}, {@code cursor}, {@code grok} and {@code agents} are those folders in
 * the home directory, such as {@code ~/.claude/skills}, unless {@link Machine#variables} moves them. With the suffix
 * {@code -project} they are in the working directory. The target {@code keryx} is in the project's
 * {@code .metaproject}. Codex, Gemini CLI and Cursor all read the target {@code agents}.
 *
 * @param name the target's name, or an empty string for one that was given as a path
 * @param file the skill's main file, {@code SKILL.md}; its other files go below the same folder
 * @param key the main file's key in the {@link ConfigFile}: its full path for a named target, and the path as it was
 *     typed for any other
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

    /**
     * Returns the target with this name, or every named target for {@code all}. It accepts no path, so it is safe for a
     * name that comes from an agent.
     *
     * @param name a target's name, or {@code all}
     * @param machine gives the home and working directories
     * @throws RoomyxException if there is no such target
     */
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

    /**
     * Parses the value of {@code --target}: a name as for {@link #named}, or else the path of the skill's main file.
     *
     * @param text a target's name, {@code all}, or a path that is absolute or relative to the working directory
     * @param machine gives the home and working directories
     * @throws RoomyxException if the text is a directory, or a bare word that looks like a misspelt name
     */
    public static List<SkillTarget> parse(String text, Machine machine) {
        boolean bare = !text.contains("/") && !text.contains(".");
        List<String> names = Stream.concat(NAMES.stream(), Stream.of(ALL)).toList();
        if (bare && DidYouMean.nearest(text, names) != null) {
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

    private static Path agentFolder(String name, Machine machine) {
        if (name.equals("keryx")) {
            return machine.workingDirectory().resolve(".metaproject");
        }
        if (name.endsWith("-project")) {
            return machine.workingDirectory().resolve("." + name.replace("-project", ""));
        }
        return machine.folderOf(name);
    }

    /** Whether there is a sign of the target's agent. Gemini CLI has no target of its own, and reads the shared one. */
    static boolean isInUse(String name, Machine machine) {
        return switch (name) {
            case "claude", "codex" -> machine.hasFolderOf(name);
            case "agents" -> machine.hasFolderOf(name) || machine.hasFolderOf("gemini");
            case "agents-project" ->
                Files.exists(agentFolder(name, machine)) || Files.exists(agentFolder("gemini-project", machine));
            default -> Files.exists(agentFolder(name, machine));
        };
    }
}

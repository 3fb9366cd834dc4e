package dev.roomyx.agent.claude;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.agent.Briefing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lists an agent's skills for its instructions. Claude Code would send that list to the model as an attachment, and
 * roomyx turns attachments off. The skills themselves still work, once the model knows their names.
 */
final class SkillListing {
    private static final Pattern FRONT_MATTER = Pattern.compile("\\A---\\s(.*?)\\R---", Pattern.DOTALL);
    /** The value may be a YAML block, which continues on the indented lines that follow. */
    private static final Pattern DESCRIPTION =
            Pattern.compile("^description:[ \\t]*(?:[>|][+-]?)?(.*?)(?=^\\S|\\z)", Pattern.DOTALL | Pattern.MULTILINE);

    private static final Pattern ONLY_FOR_THE_USER = Pattern.compile("(?m)^disable-model-invocation:\\s*true");

    private SkillListing() {}

    /** A paragraph that names the skills of the briefing, the user and the project. It is empty if there are none. */
    static String describe(Briefing briefing, Map<String, String> environment) {
        Map<String, String> descriptions = new TreeMap<>();
        for (Path root : roots(briefing, environment)) {
            File[] folders = root.toFile().listFiles();
            if (folders == null) {
                continue;
            }
            for (File folder : folders) {
                String description = readDescription(folder.toPath().resolve("SKILL.md"));
                if (description != null) {
                    descriptions.putIfAbsent(folder.getName(), description);
                }
            }
        }
        if (descriptions.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder("\n\nThese skills are available through the Skill tool:\n");
        descriptions.forEach((name, description) -> text.append("- " + name + ": " + description + "\n"));
        return text.toString();
    }

    private static List<Path> roots(Briefing briefing, Map<String, String> environment) {
        List<Path> roots = new ArrayList<>();
        String configFolder = environment.get("CLAUDE_CONFIG_DIR");
        String home = environment.get("HOME");
        if (configFolder != null) {
            roots.add(Path.of(configFolder, "skills"));
        } else if (home != null) {
            roots.add(Path.of(home, ".claude/skills"));
        }
        roots.add(briefing.directory().resolve(".claude/skills"));
        roots.addAll(briefing.skillRoots());
        return roots;
    }

    /** The description on one line, or {@code null} if the file is no skill that a model may choose. */
    private static @Nullable String readDescription(Path file) {
        Matcher frontMatter;
        try {
            frontMatter = FRONT_MATTER.matcher(new String(Files.readAllBytes(file), UTF_8));
        } catch (IOException notASkill) {
            return null;
        }
        String fields = frontMatter.find() ? frontMatter.group(1) : "";
        if (ONLY_FOR_THE_USER.matcher(fields).find()) {
            return null;
        }
        Matcher description = DESCRIPTION.matcher(fields);
        return description.find() ? description.group(1).strip().replaceAll("\\s+", " ") : "";
    }
}

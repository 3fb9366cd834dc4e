package dev.roomyx.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A skill that a model may choose to use.
 *
 * @param name the name of its folder
 * @param description what its front matter says that it is for, on one line
 * @param file its {@code SKILL.md}
 */
public record Skill(String name, String description, Path file) {
    private static final Pattern FRONT_MATTER = Pattern.compile("\\A---\\s(.*?)\\R---", Pattern.DOTALL);
    /** The value may be a YAML block, which continues on the indented lines that follow. */
    private static final Pattern DESCRIPTION =
            Pattern.compile("^description:[ \\t]*(?:[>|][+-]?)?(.*?)(?=^\\S|\\z)", Pattern.DOTALL | Pattern.MULTILINE);

    private static final Pattern ONLY_FOR_THE_USER = Pattern.compile("(?m)^disable-model-invocation:\\s*true");

    /** Returns the skills in these folders, sorted by name. Of two with one name, that of the earlier folder counts. */
    public static List<Skill> findIn(List<Path> roots) {
        Map<String, Skill> skills = new TreeMap<>();
        for (Path root : roots) {
            File[] folders = root.toFile().listFiles();
            if (folders == null) {
                continue;
            }
            for (File folder : folders) {
                Path file = folder.toPath().resolve("SKILL.md");
                String description = readDescription(file);
                if (description != null) {
                    skills.putIfAbsent(folder.getName(), new Skill(folder.getName(), description, file));
                }
            }
        }
        return List.copyOf(skills.values());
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

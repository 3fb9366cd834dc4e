package dev.roomyx.agent.claude;

import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Skill;
import dev.roomyx.platform.process.EnvironmentVariables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Lists an agent's skills for its instructions. Claude Code would send that list to the model as an attachment, and
 * roomyx turns attachments off. The skills themselves still work, once the model knows their names. The skills of
 * Claude Code's plugins, and those built into it, are not listed.
 */
final class SkillListing {
    private SkillListing() {}

    /** A paragraph that names the skills of the briefing, the user and the project. It is empty if there are none. */
    static String describe(Briefing briefing, Map<String, String> environment) {
        List<Skill> skills = Skill.findIn(roots(briefing, environment));
        if (skills.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder("\n\nThese skills are available through the Skill tool:\n");
        skills.forEach(skill -> text.append("- " + skill.name() + ": " + skill.description() + "\n"));
        return text.toString();
    }

    private static List<Path> roots(Briefing briefing, Map<String, String> environment) {
        List<Path> roots = new ArrayList<>();
        String configFolder = environment.get("CLAUDE_CONFIG_DIR");
        Path home = EnvironmentVariables.homeIn(environment);
        if (configFolder != null) {
            roots.add(Path.of(configFolder, "skills"));
        } else if (home != null) {
            roots.add(home.resolve(".claude/skills"));
        }
        roots.add(briefing.directory().resolve(".claude/skills"));
        roots.addAll(briefing.skillRoots());
        return roots;
    }
}

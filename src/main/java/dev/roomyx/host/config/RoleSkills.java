package dev.roomyx.host.config;

import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.text.Resources;
import java.nio.file.Path;
import java.util.List;

/** Writes the bundled skills to the host's cache, where agents read them. Nothing is written to a workspace. */
public final class RoleSkills {
    static final List<String> ALL = List.of("dispatching", "host-maintenance", "teamwork", "workflow-scripting");

    private RoleSkills() {}

    /** Writes a dispatcher's skills, and returns the folder that holds them. */
    public static Path installForDispatchers(HostRoot root) {
        return install(root, "dispatcher", List.of("dispatching", "host-maintenance", "workflow-scripting"));
    }

    /** Writes a leader's skills, and returns the folder that holds them. */
    public static Path installForLeaders(HostRoot root) {
        return install(root, "leader", List.of("teamwork", "workflow-scripting"));
    }

    private static Path install(HostRoot root, String role, List<String> skills) {
        String folder = "cache/skills/" + role;
        for (String skill : skills) {
            AtomicFile.at(root.prepare(folder + "/" + skill + "/SKILL.md"))
                    .ownerOnly()
                    .disposable()
                    .write(Resources.text("host/skills/" + skill + ".md"));
        }
        return root.directory().resolve(folder);
    }
}

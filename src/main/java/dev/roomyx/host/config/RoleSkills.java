package dev.roomyx.host.config;

import dev.roomyx.storage.AtomicFile;
import dev.roomyx.text.Resources;
import java.nio.file.Path;
import java.util.List;

/** The bundled skills. They are laid out in the host's cache, and never in a workspace. */
public final class RoleSkills {
    static final List<String> ALL = List.of("dispatching", "host-maintenance", "teamwork", "workflow-scripting");

    private RoleSkills() {}

    public static Path forDispatchers(HostRoot root) {
        return layOut(root, "dispatcher", List.of("dispatching", "host-maintenance", "workflow-scripting"));
    }

    public static Path forLeaders(HostRoot root) {
        return layOut(root, "leader", List.of("teamwork", "workflow-scripting"));
    }

    private static Path layOut(HostRoot root, String role, List<String> skills) {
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

package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.ProgramFinder;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.registry.RegistryService;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.registry.Sighting;
import dev.roomyx.text.Numbers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The checks of {@code roomyx doctor}. Each finding says how to mend it. They change nothing, and call no model. */
public final class Doctor {
    private final Machine machine;
    private final ProjectLayout project;
    private final RegistryService registry;
    private final List<Finding> findings = new ArrayList<>();

    private Doctor(Machine machine, ProjectLayout project, RegistryService registry) {
        this.machine = machine;
        this.project = project;
        this.registry = registry;
    }

    /** Runs every check. {@code agentCheck} judges each agent CLI that is on the path. */
    public static List<Finding> examine(
            Machine machine, ProjectLayout project, RegistryService registry, Function<Path, Finding> agentCheck) {
        Doctor doctor = new Doctor(machine.in(project.root()), project, registry);
        doctor.ok("Java", Runtime.version() + " at " + System.getProperty("java.home"));
        doctor.check("Config", doctor::config);
        doctor.check("Registry", doctor::rooms);
        doctor.check("Skill", doctor::skills);
        doctor.mcpEntries();
        doctor.programs(agentCheck);
        return doctor.findings;
    }

    private void check(String subject, Runnable check) {
        try {
            check.run();
        } catch (RoomyxException e) {
            findings.add(
                    Finding.fail(subject, e.getMessage(), "Mend the file or move it away, and run `roomyx init`."));
        }
    }

    private void ok(String subject, String detail) {
        findings.add(Finding.ok(subject, detail));
    }

    private void warn(String subject, String detail, String remedy) {
        findings.add(Finding.warn(subject, detail, remedy));
    }

    private void config() {
        if (Files.exists(project.config())) {
            ok("Config", project.config() + ", default port " + project.defaultPort());
        } else {
            warn("Config", "there is none at " + project.config(), "Run `roomyx init`.");
        }
    }

    private void rooms() {
        List<Sighting> rooms = registry.survey();
        long live = rooms.stream().filter(Sighting::isConfirmed).count();
        ok("Registry", Numbers.count(live, "live room"));
        if (registry.entries().size() > rooms.size()) {
            warn(
                    "Registry",
                    "it lists rooms whose servers are gone",
                    "Run `roomyx rooms list`, which moves them to the history.");
        }
        for (Sighting room : rooms) {
            if (!room.isConfirmed()) {
                RoomEntry entry = room.entry();
                warn(
                        "Registry",
                        "room " + entry.id() + " does not answer",
                        "Stop process " + entry.pid() + " if it is that room's server, and serve the log again.");
            }
        }
    }

    private void skills() {
        SkillSyncService skills = new SkillSyncService(new ConfigFile(project.config()), machine.clock());
        List<SyncResult> installed = SkillTarget.named("all", machine).stream()
                .map(skills::inspect)
                .filter(SyncResult::isInstalled)
                .toList();
        for (SyncResult skill : installed) {
            if (skill.upToDate()) {
                ok("Skill", skill.target().file().toString());
            } else {
                SkillTarget target = skill.target();
                String detail = skill.warnings().isEmpty()
                        ? target.file() + " is out of date"
                        : String.join("; ", skill.warnings());
                String remedy = "`roomyx skills sync --target " + target.name() + " --yes` replaces it, with a backup.";
                warn("Skill", detail, remedy);
            }
        }
        if (installed.isEmpty()) {
            warn("Skill", "no agent has it", "Run `roomyx init`, and tick your agent.");
        }
    }

    private void mcpEntries() {
        for (McpEntry entry : McpEntry.all(machine)) {
            if (entry.isInUse()) {
                check(entry.label(), () -> mcpEntry(entry));
            }
        }
    }

    private void mcpEntry(McpEntry entry) {
        String command = entry.command();
        if (command == null) {
            warn(entry.label(), entry.file() + " has no roomyx server", "Run `roomyx init`.");
        } else if (command.isEmpty() || canStart(command)) {
            ok(entry.label(), entry.file().toString());
        } else {
            findings.add(Finding.fail(
                    entry.label(),
                    entry.file() + " starts " + command + ", which is not to be found",
                    "Put it on PATH, or delete that entry and run `roomyx init`."));
        }
    }

    private boolean canStart(String command) {
        return ProgramFinder.find(command, project.root(), machine.path()) != null;
    }

    private void programs(Function<Path, Finding> agentCheck) {
        if (!machine.hasRoomyxOnPath()) {
            warn(
                    "PATH",
                    "this roomyx is not on it, and the skill calls it by that name",
                    "Put roomyx's bin folder on PATH, or link bin/roomyx and bin/roomyx-client into a folder there.");
        }
        List<Path> agents = Stream.of("claude", "codex", "gemini", "cursor-agent", "grok")
                .map(name -> ProgramFinder.onPath(name, machine.path()))
                .filter(Objects::nonNull)
                .toList();
        agents.forEach(agent -> findings.add(agentCheck.apply(agent)));
        if (agents.isEmpty()) {
            warn(
                    "Agent CLI",
                    "none is on PATH",
                    "Install one: `npm install -g @anthropic-ai/claude-code` or `npm install -g @openai/codex`.");
        }
    }
}

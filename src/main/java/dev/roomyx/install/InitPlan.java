package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.InitStep.Result;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.registry.RegistryService;
import dev.roomyx.text.Numbers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The steps that {@code roomyx init} offers for a project, and {@code roomyx setup} for a machine. Listing the steps
 * writes nothing.
 */
public final class InitPlan {
    private static final String LOGS = ".roomyx/rooms/logs";
    private static final List<Map.Entry<String, String>> AGENTS = List.of(
            Map.entry("claude", "Claude Code"),
            Map.entry("codex", "Codex"),
            Map.entry("cursor", "Cursor"),
            Map.entry("grok", "Grok"),
            Map.entry("agents", "shared .agents"));

    private final Machine machine;
    private final ProjectLayout project;
    private final ConfigFile config;
    private final SkillSyncService skills;

    private InitPlan(Machine machine, ProjectLayout project) {
        this.machine = machine;
        this.project = project;
        this.config = new ConfigFile(project.config());
        this.skills = new SkillSyncService(config, machine.clock());
    }

    /** The plan for the project in the working directory. */
    public static InitPlan forProject(Machine machine) {
        return new InitPlan(machine, ProjectLayout.in(machine.workingDirectory()));
    }

    /** The plan for the home directory. */
    public static InitPlan forMachine(Machine machine) {
        return new InitPlan(machine, ProjectLayout.in(machine.home()));
    }

    public ProjectLayout project() {
        return project;
    }

    /** Creates the config in which the skill steps record what they write, unless it exists. */
    public void createMachineConfig() {
        ProjectLayout.privateIn(machine.home());
        config.createIfMissing(new JsonObject());
    }

    /**
     * Creates whichever of the config, the registry and the project's own copy of the skill is missing. That copy is
     * also updated, unless it was edited. Returns what happened to it.
     */
    public SyncResult createProject(RegistryService registry) {
        config.createIfMissing(
                new JsonObject().put("defaultPort", ProjectLayout.DEFAULT_PORT).put("roomLogDir", LOGS));
        registry.createIfMissing();
        return skills.refresh(SkillTarget.in("staged", project.directory().resolve("skills")));
    }

    /** The steps of {@code roomyx setup}: the skill for each agent, and the personas. */
    public List<InitStep> machineSteps() {
        List<InitStep> steps = skillSteps("", "machine");
        steps.add(personasStep("machine", ProjectLayout.in(machine.home()), true));
        return steps;
    }

    /** The steps of {@code roomyx init}: the skills, the personas, the log directory, git and the MCP entries. */
    public List<InitStep> projectSteps() {
        Path logs = machine.workingDirectory().resolve(LOGS);
        List<InitStep> steps = skillSteps("", "machine");
        steps.addAll(skillSteps("-project", "project"));
        steps.add(skillStep("keryx", "Skill, project: keryx"));
        steps.add(personasStep("machine", ProjectLayout.in(machine.home()), false));
        steps.add(personasStep("project", project, true));
        steps.add(InitStep.of("Log directory", logs, true, () -> createDirectory(logs)));
        steps.add(gitIgnoreStep());
        McpEntry.all(machine).forEach(entry -> steps.add(mcpStep(entry)));
        return steps;
    }

    private InitStep gitIgnoreStep() {
        Path file = machine.workingDirectory().resolve(".gitignore");
        boolean usesGit = Files.exists(machine.workingDirectory().resolve(".git"));
        return InitStep.of("Git ignore", file, usesGit, () -> {
            int added = GitIgnore.addMissingPatterns(file);
            return new Result(added > 0, added > 0 ? "added " + Numbers.count(added, "line") : "already covered");
        });
    }

    private InitStep mcpStep(McpEntry entry) {
        return InitStep.of(entry.label(), entry.file(), entry.isInUse(), () -> {
            boolean added = entry.add(machine.mcpCommand());
            return new Result(added, added ? "added the roomyx server" : "already has a roomyx server");
        });
    }

    private List<InitStep> skillSteps(String suffix, String scope) {
        return AGENTS.stream()
                .map(agent -> skillStep(agent.getKey() + suffix, "Skill, " + scope + ": " + agent.getValue()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private InitStep skillStep(String name, String label) {
        SkillTarget target = SkillTarget.of(name, machine);
        boolean inUse = SkillTarget.isInUse(name, machine);
        Supplier<Result> action = () -> {
            SyncResult result = skills.sync(target, true);
            if (result.files().stream().anyMatch(file -> file.state() == SkillFile.State.SYMLINK)) {
                throw new RoomyxException(String.join("; ", result.warnings()));
            }
            return new Result(result.written(), result.outcome());
        };
        try {
            SyncResult found = skills.inspect(target);
            String skipReason = String.join("; ", found.warnings());
            return new InitStep(
                    label,
                    target.file(),
                    inUse && skipReason.isEmpty(),
                    skipReason,
                    found.isInstalled() && !found.upToDate(),
                    action);
        } catch (RoomyxException unreadable) {
            // Applying the step fails in the same way, and reports it.
            return InitStep.of(label, target.file(), inUse, action);
        }
    }

    private InitStep personasStep(String scope, ProjectLayout owner, boolean ticked) {
        Path directory = PersonaLibrary.directoryOf(owner);
        return InitStep.of("Personas, " + scope, directory, ticked && !Files.exists(directory), () -> {
            if (owner.equals(ProjectLayout.in(machine.home()))) {
                ProjectLayout.privateIn(machine.home());
            }
            int written =
                    PersonaLibrary.install(directory, false, machine.clock()).written();
            return new Result(written > 0, written + " file(s) written");
        });
    }

    private static Result createDirectory(Path directory) {
        boolean missing = !Files.isDirectory(directory);
        FileNames.createFolder(directory);
        return new Result(missing, missing ? "created" : "already there");
    }
}

package dev.roomyx.cli.setup;

import dev.roomyx.agent.CliVersionCheck;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.client.terminal.Line;
import dev.roomyx.client.terminal.Picker;
import dev.roomyx.client.terminal.Screen;
import dev.roomyx.client.terminal.Style;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.Doctor;
import dev.roomyx.install.Finding;
import dev.roomyx.install.InitPlan;
import dev.roomyx.install.InitStep;
import dev.roomyx.install.SkillTarget;
import dev.roomyx.install.SyncResult;
import dev.roomyx.platform.process.StopSignal;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomDefaults;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/**
 * The commands that set a project or a machine up, and check the result: {@code init}, {@code setup} and
 * {@code doctor}.
 */
public final class InitCommands {
    private static final String YES = "Take what the list would tick by default, without asking.";

    private final CommandEnvironment environment;

    InitCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "init",
            description = "Connect your coding agents to roomyx, in this project.",
            help =
                    "It offers a list to tick: the skill, which teaches an agent to use roomyx, the personas, and an MCP entry for each agent. It keeps every setting that it finds, and leaves an edited skill alone unless you tick it.")
    int init(
            @Option(description = YES) boolean yes,
            @Option(description = "Only create .roomyx. Wins over --yes.") boolean noInteractive) {
        InitPlan plan = InitPlan.forProject(environment.machine());
        ProjectLayout project = plan.project();
        boolean existed = Files.exists(project.config()) && Files.exists(project.registry());
        SyncResult staged =
                plan.createProject(environment.workspace(project.registry()).registry());
        environment.print(existed ? project.directory() + " already initialized" : "Created " + project.directory());
        staged.warnings().forEach(warning -> environment.print("  ! " + warning + "; it was kept."));
        if (noInteractive || (!yes && !environment.terminal())) {
            environment.print(
                    "Next, `roomyx init --yes` installs the skill, the personas and the MCP entries. On a terminal, `roomyx init` lets you choose.");
            return 0;
        }
        List<InitStep> steps = plan.projectSteps();
        BitSet ticks = choose(steps, yes, "Set up " + project.root());
        return ticks == null ? 0 : apply(steps, ticks, !existed || staged.written());
    }

    @Command(
            name = "setup",
            description = "Install the skill and the personas for all your projects.",
            help =
                    "The skill teaches your coding agent to use roomyx, and a persona is a standing instruction for a seat. It writes only in your home directory.")
    int setup(
            @Option(description = YES) boolean yes,
            @Option(description = "Write nothing, and say what could be done. Wins over --yes.")
                    boolean noInteractive) {
        if (noInteractive || (!yes && !environment.terminal())) {
            environment.print(
                    "Nothing was written. `roomyx setup --yes` installs the skill and the personas. On a terminal, `roomyx setup` lets you choose.");
            return 0;
        }
        InitPlan plan = InitPlan.forMachine(environment.machine());
        List<InitStep> steps = plan.machineSteps();
        BitSet ticks = choose(steps, yes, "Set up this machine");
        if (ticks == null) {
            return 0;
        }
        plan.createMachineConfig();
        return apply(steps, ticks, false);
    }

    /** The steps to apply; {@code null} if the user cancels. */
    private @Nullable BitSet choose(List<InitStep> steps, boolean yes, String title) {
        BitSet ticks = new BitSet();
        IntStream.range(0, steps.size())
                .filter(index -> steps.get(index).ticked())
                .forEach(ticks::set);
        if (yes) {
            return ticks;
        }
        BitSet chosen;
        try (StopSignal stop = new StopSignal();
                Screen screen = Screen.open(environment)) {
            List<Picker.Choice> choices =
                    steps.stream().map(InitCommands::choiceOf).toList();
            chosen = Picker.tickSome(screen, stop::isRaised, title, choices, ticks);
        }
        if (chosen == null) {
            environment.print("Cancelled. Nothing was installed.");
        }
        return chosen;
    }

    private static Picker.Choice choiceOf(InitStep step) {
        Line label = Line.of(step.label());
        if (step.replaces()) {
            String warning = step.skipReason().isEmpty() ? "  replaces" : "  replaces your edits, with a backup";
            label = label.add(warning, Style.NOTICE);
        }
        return new Picker.Choice(label, step.path().toString());
    }

    /** Applies the ticked steps, goes on after one that fails, and returns the exit code. */
    private int apply(List<InitStep> steps, BitSet ticks, boolean changedAlready) {
        boolean changed = changedAlready;
        boolean failed = false;
        for (int index = 0; index < steps.size(); index++) {
            InitStep step = steps.get(index);
            try {
                if (ticks.get(index)) {
                    InitStep.Result done = step.action().get();
                    changed |= done.changed();
                    report("ok", step, done.outcome());
                } else if (!step.skipReason().isEmpty()) {
                    report("--", step, "left alone: " + step.skipReason());
                }
            } catch (RoomyxException e) {
                failed = true;
                report("!!", step, e.getMessage());
            }
        }
        environment.out().flush();
        if (failed) {
            environment.note("Not every step could be done: see the rows marked !!.");
            return 1;
        }
        environment.print(changed ? nextStep() : "Nothing changed: all was in place already.");
        return 0;
    }

    private String nextStep() {
        boolean anyAgentHasSkill = SkillTarget.named("all", environment.machine()).stream()
                .anyMatch(target -> Files.exists(target.file()));
        return anyAgentHasSkill
                ? "Done. Start your agent anew, and tell it: start a room about <your question>. `roomyx doctor` checks the set-up."
                : "No agent has the skill yet. Add it with `roomyx skills sync --target <claude|codex|cursor|agents> --yes`.";
    }

    private void report(String mark, InitStep step, String outcome) {
        environment.print("  " + mark + "  " + step.label() + "\n      " + step.path() + " — " + outcome);
    }

    @Command(
            name = "doctor",
            description = "Check this project's set-up, and say how to mend it.",
            help = "The exit code is 1 if something will fail.")
    int doctor(RegistryFlag registry) {
        List<Finding> findings = new ArrayList<>(Doctor.examine(
                environment.machine(),
                environment.project(),
                registry.workspace(environment).registry(),
                program -> CliVersionCheck.examine(program, environment.variables())));
        findings.addAll(examineRoomSettings());
        return report(environment, findings);
    }

    /** Reads the panel, the bounds and the user's own agents as a room does. */
    private List<Finding> examineRoomSettings() {
        try {
            RoomDefaults.read(environment.project().config(), environment.home());
            AgentRuntimeResolver.of(environment.home(), new Surroundings(environment.variables(), process -> {}));
            return List.of();
        } catch (RoomyxException e) {
            return List.of(Finding.fail("Rooms", e.getMessage(), "No room can start until then."));
        }
    }

    /** Prints a doctor's findings, and returns the exit code: 1 if any is a failure, and otherwise 0. */
    public static int report(CommandEnvironment environment, List<Finding> findings) {
        for (Finding finding : findings) {
            String level = DisplayWidth.pad(finding.level().word(), 6);
            String remedy = finding.remedy().isEmpty() ? "" : "\n      " + finding.remedy();
            environment.print(level + finding.subject() + ": " + finding.detail() + remedy);
        }
        return findings.stream().anyMatch(finding -> finding.level() == Finding.Level.FAIL) ? 1 : 0;
    }
}

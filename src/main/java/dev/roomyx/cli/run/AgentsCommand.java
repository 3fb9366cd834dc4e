package dev.roomyx.cli.run;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.agent.catalog.AgentStatus;
import dev.roomyx.agent.catalog.AgentSurvey;
import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.ConfigFile;
import dev.roomyx.platform.process.Futures;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.run.LogFolder;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomDefaults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code agents}: lists what can take a seat, and stores the panel that rooms get by default. */
public final class AgentsCommand {
    private final CommandEnvironment environment;

    AgentsCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "agents",
            description = "List the agents that you can use, and what the others lack.",
            help =
                    "It calls no model without --check. The exit code is 1 if a check fails, or without --use if an agent that you name is missing.")
    @CommandHelp(examples = {"roomyx agents --check codex", "roomyx agents --use claude-code codex"})
    int agents(
            @Argument(
                            index = 0,
                            defaultValue = ParameterSpec.OPTIONAL,
                            description = "The agents to look at, such as codex or ollama:<model>. Default: all.")
                    List<String> refs,
            @Option(description = "Make one tiny call to each that is ready. Services charge for it.") boolean check,
            @Option(description = "Make the agents that you name your default, in all your projects.") boolean use,
            @Option(description = "Print JSON instead of a table.") boolean json) {
        Surroundings surroundings = new Surroundings(environment.variables(), process -> {});
        AgentRuntimeResolver agents = AgentRuntimeResolver.of(environment.home(), surroundings);
        if (use) {
            storePanel(refs, agents);
        }
        AgentSurvey survey = new AgentSurvey(agents);
        List<AgentStatus> statuses = survey.examineAll(
                refs.isEmpty() ? survey.allRefs() : refs.stream().distinct().toList());
        if (check) {
            statuses = Futures.mapInParallel(statuses, survey::check);
        }
        if (json) {
            environment.printJson(statuses);
        } else {
            printTable(statuses);
            if (refs.isEmpty()) {
                printPanel();
            }
        }
        boolean failed = statuses.stream().anyMatch(status -> status.state() == AgentStatus.State.FAILED);
        boolean missing = statuses.stream().anyMatch(status -> status.state() == AgentStatus.State.MISSING);
        return failed || (missing && !refs.isEmpty() && !use) ? 1 : 0;
    }

    private void storePanel(List<String> refs, AgentRuntimeResolver agents) {
        if (refs.isEmpty()) {
            throw new RoomyxException(
                    "--use needs the agents to store, as in `roomyx agents --use claude-code codex`.");
        }
        refs.forEach(agents::requireKnown);
        // This refuses an invalid config before anything is written.
        readDefaults();
        Path file = ProjectLayout.privateIn(environment.home()).config();
        new ConfigFile(file).storePanel(refs);
        environment.note(SafeText.line(
                "Stored the panel " + String.join(", ", refs) + " in " + environment.shellWord(file) + "."));

        RoomDefaults here = readDefaults();
        if (!here.agentsFile().equals(file)) {
            environment.note("Note: this project's own config overrides it here. " + describeAgents(here));
        }
        if (!here.seats().isEmpty()) {
            environment.note("Note: " + describeSeats(here));
        }
    }

    private void printPanel() {
        RoomDefaults defaults = readDefaults();
        defaults.warnings(environment::shellWord).forEach(environment::note);
        environment.print("\n" + describeAgents(defaults));
        if (!defaults.seats().isEmpty()) {
            environment.print(describeSeats(defaults));
        }
    }

    private RoomDefaults readDefaults() {
        return RoomDefaults.read(new LogFolder(environment).config(), environment.home());
    }

    private String describeAgents(RoomDefaults defaults) {
        if (defaults.agents().isEmpty()) {
            return "No panel is set. `roomyx agents --use <ref>...` stores one.";
        }
        return SafeText.line("The panel is " + String.join(", ", defaults.agents()) + ", as "
                + environment.shellWord(defaults.agentsFile()) + " says.");
    }

    private String describeSeats(RoomDefaults defaults) {
        List<String> seats = defaults.seats().entrySet().stream()
                .map(seat -> seat.getKey() + "=" + seat.getValue())
                .toList();
        return SafeText.line(environment.shellWord(defaults.seatsFile()) + " gives single seats their own agents: "
                + String.join(", ", seats) + ".");
    }

    private void printTable(List<AgentStatus> statuses) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("AGENT", "STATE", "DETAIL"));
        statuses.stream()
                .sorted(Comparator.comparing(status -> status.state() == AgentStatus.State.MISSING))
                .forEach(status -> rows.add(
                        List.of(SafeText.line(status.ref()), status.state().word(), SafeText.line(status.detail()))));
        environment.out().print(DisplayWidth.table(rows));
    }
}

package dev.roomyx.cli.run;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.agent.catalog.AgentStatus;
import dev.roomyx.agent.catalog.AgentSurvey;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.platform.process.Futures;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** {@code agents}: lists what can take a seat. */
public final class AgentsCommand {
    private final CommandEnvironment environment;

    AgentsCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = "agents",
            description = "List the agents that can take a seat here, and what the others lack.",
            help =
                    "It calls no model without --check. The exit code is 1 if a check fails, or an agent that you name is missing.")
    int agents(
            @Argument(
                            index = 0,
                            defaultValue = ParameterSpec.OPTIONAL,
                            description = "The agents to look at, as --agent takes them. Default: all.")
                    List<String> refs,
            @Option(description = "Make one tiny call to each that is ready. Services charge for it.") boolean check,
            @Option(description = "Print JSON instead of a table.") boolean json) {
        Surroundings surroundings = new Surroundings(environment.variables(), process -> {});
        AgentSurvey survey = new AgentSurvey(AgentRuntimeResolver.of(environment.home(), surroundings));
        List<AgentStatus> statuses = survey.examineAll(refs.isEmpty() ? survey.allRefs() : refs);
        if (check) {
            statuses = Futures.mapInParallel(statuses, survey::check);
        }
        if (json) {
            environment.printJson(statuses);
        } else {
            printTable(statuses);
        }
        boolean failed = statuses.stream().anyMatch(status -> status.state() == AgentStatus.State.FAILED);
        boolean missing = statuses.stream().anyMatch(status -> status.state() == AgentStatus.State.MISSING);
        return failed || (missing && !refs.isEmpty()) ? 1 : 0;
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

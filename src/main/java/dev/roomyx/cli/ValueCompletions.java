package dev.roomyx.cli;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.catalog.AgentRuntimeResolver;
import dev.roomyx.cli.binding.ArgumentBinder;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.run.history.KnownRoom;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What completion offers as the value of a flag or an argument: the project's rooms, or the agents.
 *
 * @param allowsFiles whether the name of a file fits too
 */
public record ValueCompletions(List<String> words, boolean allowsFiles) {
    private static final Set<String> AGENT_PARAMETERS = Set.of("--agent", "--judge", "<refs>");
    private static final ValueCompletions ONLY_FILES = new ValueCompletions(List.of(), true);

    /** Returns what may follow these words of a command line. It calls no agent and no server. */
    public static ValueCompletions after(List<String> typed, CommandEnvironment environment) {
        CommandSpec spec = CommandCatalog.find(typed);
        if (spec == null) {
            return ONLY_FILES;
        }
        ParameterSpec next = new ArgumentBinder(spec.parameters())
                .parameterAfter(typed.subList(spec.words().size(), typed.size()));
        if (next == null) {
            return ONLY_FILES;
        }
        if (next.takesARoom()) {
            return new ValueCompletions(rooms(environment), true);
        }
        // The host's --agent takes other values.
        if (AGENT_PARAMETERS.contains(next.name()) && !spec.name().startsWith("host ")) {
            Surroundings surroundings = new Surroundings(environment.variables(), process -> {});
            return new ValueCompletions(
                    AgentRuntimeResolver.of(environment.home(), surroundings).refsToType(), false);
        }
        return ONLY_FILES;
    }

    private static List<String> rooms(CommandEnvironment environment) {
        List<KnownRoom> rooms =
                RoomFinder.newestFirst(RoomFinder.of(environment, null).inProject());
        return Stream.concat(Stream.of(RoomFinder.LAST), rooms.stream().map(KnownRoom::id))
                .toList();
    }
}

package dev.roomyx.cli;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Children;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.debate.AgentRuntimeResolver;
import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.SeatPlan;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.log.Roster;
import dev.roomyx.storage.Plugins;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags of {@code run}, apart from those that it shares with {@code room new} and {@code serve}. */
final class RunFlags {
    private static final int TEXT_LIMIT_MIB = 1;

    private RunFlags() {}

    /** Who plays the participants. */
    record Casting(
            @Option(description = "The agent of every seat: claude-code[:model], codex[:model] or openai:<model>.")
            @Nullable
            String agent,

            @Option(description = "id=<agent>, for one seat. Repeatable.")
            List<String> seat,

            @Option(description = "id=<name or file>: a seat's standing instruction. Repeatable.")
            List<String> persona,

            @Option(description = "A file whose text every seat gets. Repeatable.")
            List<String> context,

            @Option(description = "Let seats read this directory and search the web. They never write.")
            boolean allowTools) {

        /** Checks all of it, and writes nothing. */
        SeatPlan cast(Roster roster, Invocation invocation, Children children) {
            HostRoot host = new HostFlag(null).root(invocation);
            AgentRuntimeResolver agents = new AgentRuntimeResolver(
                    host.config(),
                    new Plugins(host.plugins()),
                    new Surroundings(invocation.environment(), children::note));
            Map<String, AgentRuntime> runtimes = bySeat("--seat", seat, roster, agents::find);
            List<AgentRuntime> others = agent != null
                    ? List.of(agents.find(agent))
                    : runtimes.keySet().containsAll(roster.ids()) ? List.copyOf(runtimes.values()) : agents.onPath();
            return new SeatPlan(
                    runtimes,
                    others,
                    bySeat("--persona", persona, roster, name -> personaText(name, invocation)),
                    context.stream()
                            .map(file -> Utf8.read(invocation.resolve(file), TEXT_LIMIT_MIB))
                            .toList(),
                    invocation.workingDirectory(),
                    allowTools);
        }

        private static <T> Map<String, T> bySeat(
                String flag, List<String> pairs, Roster roster, Function<String, T> resolve) {
            Map<String, T> bySeat = new LinkedHashMap<>();
            for (String pair : pairs) {
                String[] parts = pair.split("=", 2);
                if (parts.length < 2 || parts[1].isBlank()) {
                    throw new RoomyxException(flag + " takes id=<value>, and \"" + pair + "\" is not that.");
                }
                bySeat.put(roster.require(parts[0].strip()).id(), resolve.apply(parts[1].strip()));
            }
            return bySeat;
        }

        private static String personaText(String name, Invocation invocation) {
            Path file = invocation.resolve(name);
            return Files.isRegularFile(file)
                    ? Utf8.read(file, TEXT_LIMIT_MIB)
                    : new PersonaLibrary(invocation.project(), invocation.home())
                            .find(name)
                            .text()
                            .get();
        }
    }

    /** When to give up. */
    record Limits(
            @Option(description = "The most rounds, counted in the log. Default: 3.") @Nullable
            Long maxRounds,

            @Option(description = "Start no phase after this many tokens.") @Nullable
            Long maxTokens,

            @Option(description = "Stop after this many minutes. Default: 30.") @Nullable
            Double maxMinutes,

            @Option(description = "Seconds that a seat may take to answer. Default: 600.") @Nullable
            Double turnTimeout) {

        RunLimits limits() {
            if (Stream.<@Nullable Number>of(maxRounds, maxTokens, maxMinutes, turnTimeout)
                    .anyMatch(bound -> bound != null && bound.doubleValue() <= 0)) {
                throw new RoomyxException(
                        "--max-rounds, --max-tokens, --max-minutes and --turn-timeout must be above 0.");
            }
            RunLimits usual = RunLimits.DEFAULT;
            return new RunLimits(
                    requireNonNullElse(maxRounds, usual.rounds()),
                    requireNonNullElse(maxTokens, usual.tokens()),
                    maxMinutes == null ? usual.time() : seconds(maxMinutes * 60),
                    turnTimeout == null ? usual.turnTimeout() : seconds(turnTimeout),
                    usual.firstRetryDelay());
        }

        private static Duration seconds(double seconds) {
            return Duration.ofNanos(Math.round(seconds * 1e9));
        }
    }
}

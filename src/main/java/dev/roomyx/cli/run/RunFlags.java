package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.seat.AgentRuntimeResolver;
import dev.roomyx.debate.seat.PersonaTexts;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.log.Roster;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.CommandEnvironment;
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
            @Option(
                    description =
                            "The agent of every seat: claude-code[:model], codex[:model], openai:<model> or ollama:<model>.")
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

        /**
         * Reads the files that the flags name, and fills what the flags leave open: from the room's last run, or else with
         * the agent CLIs on the path.
         */
        SeatSettings settings(
                Roster roster,
                @Nullable SeatSettings lastRun,
                AgentRuntimeResolver agents,
                CommandEnvironment environment) {
            SeatSettings settings = new SeatSettings(
                    agent == null ? List.of() : List.of(agent),
                    bySeat("--seat", seat, roster, ref -> ref),
                    bySeat("--persona", persona, roster, name -> personaText(name, environment)),
                    context.stream()
                            .map(file -> Utf8.read(environment.resolve(file), TEXT_LIMIT_MIB))
                            .toList(),
                    allowTools);
            if (lastRun != null) {
                settings = settings.orElse(lastRun);
                if (lastRun.allowTools() && !allowTools) {
                    environment.note(
                            "Note: the room's last run had --allow-tools. Pass it again if seats should have tools.");
                }
            }
            boolean everyoneHasAnAgent =
                    !settings.agents().isEmpty() || settings.seats().keySet().containsAll(roster.ids());
            return everyoneHasAnAgent ? settings : settings.withAgents(agents.onPath());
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

        private static String personaText(String name, CommandEnvironment environment) {
            return PersonaTexts.read(
                    name,
                    environment.workingDirectory(),
                    new PersonaLibrary(environment.project(), environment.home()));
        }
    }

    /** When to give up. */
    record Limits(
            @Option(description = "The most rounds, counted in the log. Default: 3.") @Nullable
            Long maxRounds,

            @Option(description = "Start no phase after this many tokens.") @Nullable
            Long maxTokens,

            @Option(description = "Start no phase after this many US dollars, as far as the cost is known.") @Nullable
            Double maxCost,

            @Option(description = "Stop after this many minutes, not counting pauses. Default: 30.") @Nullable
            Double maxMinutes,

            @Option(description = "Seconds that a seat may take to answer. Default: 600.") @Nullable
            Double turnTimeout) {

        RunLimits limits() {
            if (Stream.<@Nullable Number>of(maxRounds, maxTokens, maxCost, maxMinutes, turnTimeout)
                    .anyMatch(bound -> bound != null && bound.doubleValue() <= 0)) {
                throw new RoomyxException(
                        "--max-rounds, --max-tokens, --max-cost, --max-minutes and --turn-timeout must be above 0.");
            }
            RunLimits usual = RunLimits.DEFAULT;
            return new RunLimits(
                    requireNonNullElse(maxRounds, usual.rounds()),
                    requireNonNullElse(maxTokens, usual.tokens()),
                    requireNonNullElse(maxCost, usual.costUsd()),
                    maxMinutes == null ? usual.time() : seconds(maxMinutes * 60),
                    turnTimeout == null ? usual.turnTimeout() : seconds(turnTimeout),
                    usual.firstRetryDelay());
        }

        private static Duration seconds(double seconds) {
            return Duration.ofNanos(Math.round(seconds * 1e9));
        }
    }
}

package dev.roomyx.cli.run;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.log.Roster;
import dev.roomyx.platform.git.Git;
import dev.roomyx.run.context.ContextReader;
import dev.roomyx.run.context.ContextText;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags of {@code run}, {@code ask} and {@code review}, apart from those that they share with {@code room new} and {@code serve}. */
final class RunFlags {

    private RunFlags() {}

    static final String ROSTER =
            "A new room's participants, as id:Name,id:Name. Default: a builder, a sceptic and an advocate.";

    /** Who plays the participants. */
    record Casting(
            @Option(
                    description =
                            "The agent of every seat, such as claude-code, codex:<model> or ollama:<model>. `roomyx agents` lists them.")
            @Nullable
            String agent,

            @Option(description = "id=<agent>, for one seat, or id=outside to leave it to someone else. Repeatable.")
            List<String> seat,

            @Option(description = "id=<name or file>: a seat's standing instruction. Repeatable.")
            List<String> persona,

            @Option(description = "A file or a folder whose text every seat gets, or - for stdin. Repeatable.")
            List<String> context,

            @Option(description = "Let seats read this directory and search the web. They never write.")
            boolean allowTools) {

        /**
         * Reads the files that the flags name, and fills what the flags leave open: from {@code earlier}, or else with
         * the default agents.
         */
        SeatSettings settings(
                Roster roster,
                SeatSettings earlier,
                Supplier<List<String>> defaultAgents,
                PersonaLibrary personas,
                CommandEnvironment environment) {
            SeatSettings settings = new SeatSettings(
                    agent == null ? List.of() : List.of(agent),
                    bySeat("--seat", seat, roster, ref -> ref),
                    bySeat("--persona", persona, roster, name -> personas.textOf(name, environment.workingDirectory())),
                    readContext(environment),
                    allowTools);
            settings = settings.orElse(earlier);
            if (earlier.allowTools() && !allowTools) {
                environment.note(
                        "Note: the room's last run had --allow-tools. Pass it again if seats should have tools.");
            }
            boolean everyoneHasAnAgent =
                    !settings.agents().isEmpty() || settings.seats().keySet().containsAll(roster.ids());
            return everyoneHasAnAgent ? settings : settings.withAgents(defaultAgents.get());
        }

        private List<ContextText> readContext(CommandEnvironment environment) {
            ContextReader reader = new ContextReader(environment.workingDirectory(), new Git(environment.variables()));
            for (String source : new LinkedHashSet<>(context)) {
                if (source.equals("-")) {
                    reader.addPiped(environment.readStdin(ContextReader.LIMIT_MIB));
                } else {
                    reader.add(environment.resolve(source));
                }
            }
            Map<String, List<String>> namesByReason = new TreeMap<>();
            reader.leftOut()
                    .forEach(entry -> namesByReason
                            .computeIfAbsent(entry.reason(), reason -> new ArrayList<>())
                            .add(entry.name()));
            namesByReason.forEach((reason, names) -> environment.note(
                    SafeText.line("Left out of the context (" + reason + "): " + SafeText.abridge(names))));
            return reader.texts();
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

        /** The bounds, with {@code usual} for those that are not given. */
        RunLimits limits(RunLimits usual) {
            if (Stream.<@Nullable Number>of(maxRounds, maxTokens, maxCost, maxMinutes, turnTimeout)
                    .anyMatch(bound -> bound != null && bound.doubleValue() <= 0)) {
                throw new RoomyxException(
                        "--max-rounds, --max-tokens, --max-cost, --max-minutes and --turn-timeout must be above 0.");
            }
            return usual.with(maxRounds, maxTokens, maxCost, maxMinutes, turnTimeout);
        }
    }
}

package dev.roomyx.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.cli.binding.SharedFlags;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.OmittedFile;
import dev.roomyx.run.RunBounds;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunInputs;
import dev.roomyx.run.context.ContextFiles;
import dev.roomyx.run.context.ContextReader;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags of {@code run}, {@code ask} and {@code review} that choose the seats and bound what they spend. */
@SharedFlags(heading = "Seats and bounds")
record RunFlags(
        @Option(
                description =
                        "The agent for the seats, such as claude-code, codex:<model> or ollama:<model>. Repeat it to mix agents. Default: those of your config, or else the first that `roomyx agents` calls ready.")
        List<String> agent,

        @Option(
                description =
                        "id=<agent> gives one seat its own agent. id=outside leaves the seat to you or to another program: see `roomyx seat --help`. Repeatable.")
        List<String> seat,

        @Option(
                description =
                        "id=<name or file> gives a seat a standing instruction. `roomyx personas list` has the names. Repeatable.")
        List<String> persona,

        @Option(
                description =
                        "A file, a folder or a glob that every seat gets, or - for stdin. Text, PDF, .docx and images are read, up to 1 MiB of text in all. Repeatable.")
        List<String> context,

        @Option(
                description =
                        "Let agent programs such as Claude Code read this directory and search the web. They never write.")
        boolean allowTools,

        @Option(
                description =
                        "The most rounds, with those of the room's earlier runs. A review ignores it. Default: 3.")
        @Nullable
        Long maxRounds,

        @Option(
                description =
                        "Spend at most this many tokens. The room does less rather than stop unfinished. Default: no limit.")
        @Nullable
        Long maxTokens,

        @Option(
                description =
                        "Spend at most this many US dollars. Each agent must report its cost, or have a price in your config. Default: no limit.")
        @Nullable
        Double maxCost,

        @Option(description = "Stop after this many minutes, not counting pauses. Default: 30.") @Nullable
        Double maxMinutes,

        @Option(description = "Seconds that a seat may take to answer. Default: 600.") @Nullable
        Double turnTimeout,

        @Option(
                description =
                        "List what would be sent and the expected calls, tokens and cost. Call no model, and write no file.")
        boolean dryRun,

        @Option(description = "Do not ask first, even if over a million tokens are expected.")
        boolean yes) {

    static final String ROSTER =
            "A new room's seats, two or more, as id:Name,id:Name. Default: builder, sceptic and advocate.";

    /**
     * Returns what the flags choose, and reads the context that they name.
     *
     * @param takesAnyPipe whether what is piped in is context even without {@code --context -}
     * @param leftOut takes each file that is left out of the context
     */
    RunChoices read(CommandEnvironment environment, boolean takesAnyPipe, Consumer<OmittedFile> leftOut) {
        RunBounds bounds = new RunBounds(maxRounds, maxTokens, maxCost, maxMinutes, turnTimeout);
        RunInputs inputs = new RunInputs(RunEnvironment.of(environment));
        ContextReader reader = inputs.newContextReader();
        for (String source : context.stream()
                .filter(source -> !source.equals("-"))
                .distinct()
                .toList()) {
            if (reader.isGlob(source)) {
                reader.addGlob(source);
            } else {
                reader.add(environment.resolve(source));
            }
        }
        if (context.contains("-")) {
            reader.addPiped(Utf8.readBytes(environment.pipedStdin(), "stdin", ContextFiles.FILE_LIMIT_MIB));
        } else if (takesAnyPipe) {
            byte[] piped = PipedInput.read(environment, ContextFiles.FILE_LIMIT_MIB);
            if (!new String(piped, UTF_8).isBlank()) {
                reader.addPiped(piped);
                environment.note("Taking the " + Numbers.count(piped.length, "byte") + " on stdin as context.");
            }
        }
        reader.leftOut().forEach(entry -> leftOut.accept(OmittedFile.harmless(entry.name(), entry.reason())));
        return new RunChoices(
                null,
                agent,
                bySeat("--seat", seat),
                bySeat("--persona", persona),
                inputs.textsOf(reader),
                allowTools,
                bounds,
                null,
                yes);
    }

    private static Map<String, String> bySeat(String flag, List<String> pairs) {
        Map<String, String> bySeat = new LinkedHashMap<>();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2 || parts[1].isBlank()) {
                throw new RoomyxException(flag + " takes id=<value>, and \"" + pair + "\" is not that.");
            }
            bySeat.put(parts[0].strip(), parts[1].strip());
        }
        return bySeat;
    }
}

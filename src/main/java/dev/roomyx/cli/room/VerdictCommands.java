package dev.roomyx.cli.room;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.report.ReportFormat;
import dev.roomyx.run.RoomResult;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands {@code room answer}, {@code room verdict} and {@code room report}, which print what a room has decided. */
public final class VerdictCommands {
    /** The help text of {@code --why}, which {@code ask} shares. */
    public static final String WHY = "Add the cited reasons, what the checks corrected, and the alternatives.";

    private final CommandEnvironment environment;

    VerdictCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "answer"},
            description = "Print a room's answer again.",
            help = "It says how far the seats agree with it, and calls no model.")
    @CommandHelp(examples = {"roomyx room answer last --why"})
    void answer(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(description = "Print JSON instead of Markdown.") boolean json,
            @Option(description = WHY) boolean why,
            RegistryFlag registry) {
        RoomResult result = RoomResult.of(registry.open(environment, log).log());
        if (json) {
            environment.printJson(result);
        } else {
            environment.out().print(why ? result.markdownWithReasons() : result.markdown());
        }
    }

    @Command(
            name = {"room", "verdict"},
            description = "Print each candidate's scores and votes, or a review's findings.")
    void verdict(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(description = "Print JSON instead of a table.") boolean json,
            RegistryFlag registry) {
        RoomResult result = RoomResult.of(registry.open(environment, log).log());
        if (json) {
            environment.printJson(result.verdictData());
        } else {
            environment.out().print(result.verdictText());
        }
    }

    @Command(
            name = {"room", "report"},
            description = "Write a report of a room, as Markdown or HTML.")
    @CommandHelp(examples = {"roomyx room report last --out report.html", "roomyx room report last --format adr"})
    void report(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Option(
                            description =
                                    "md, html, or adr for an architecture decision record in the MADR form. Default: html for an --out that ends in .html, else md.")
                    @Nullable
                    String format,
            @Option(description = "The file to write. Default: stdout.") @Nullable Path out,
            RegistryFlag registry) {
        ReportFormat reportFormat = format != null ? ReportFormat.parse(format) : defaultFormat(out);
        Consumer<OutputStream> report =
                RoomResult.of(registry.open(environment, log).log()).report(reportFormat);
        if (out == null) {
            report.accept(environment.out());
            return;
        }
        Path target = FileNames.real(out);
        if (target.equals(FileNames.real(log)) || isLogOrSpecialFile(target)) {
            throw new RoomyxException("--out would replace " + out + ", which is no report. Choose another file.");
        }
        AtomicFile.at(target).write(report::accept);
        environment.print("Wrote " + out);
    }

    private static ReportFormat defaultFormat(@Nullable Path out) {
        String name = out == null ? "" : out.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".html") || name.endsWith(".htm") ? ReportFormat.HTML : ReportFormat.MD;
    }

    private static boolean isLogOrSpecialFile(Path file) {
        return Files.exists(file) && (file.toString().endsWith(".jsonl") || !Files.isRegularFile(file));
    }
}

package dev.roomyx.cli.room;

import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.report.ReportFormat;
import dev.roomyx.report.VerdictTable;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.storage.FileNames;
import dev.roomyx.verdict.Verdict;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that get a decision out of a room. */
public final class VerdictCommands {
    private final CommandEnvironment environment;

    VerdictCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "verdict"},
            description = "Compute the verdict from the log.")
    void verdict(
            @Argument(index = 0, description = AppendCommand.LOG) Path log,
            @Option(description = "Print JSON instead of a table.") boolean json,
            RegistryFlag registry) {
        try (LogSnapshot snapshot = registry.open(environment, log).log().snapshot()) {
            Verdict verdict = Verdict.of(snapshot.firstState(), snapshot.after(0));
            if (json) {
                environment.printJson(verdict);
            } else {
                environment.out().print(VerdictTable.of(verdict, snapshot));
            }
        }
    }

    @Command(
            name = {"room", "report"},
            description = "Write the decision record, as Markdown or as one HTML file.")
    void report(
            @Argument(index = 0, description = AppendCommand.LOG) Path log,
            @Option(description = "md or html. Default: html for an --out that ends in .html, else md.") @Nullable
                    String format,
            @Option(description = "The file to write. Default: stdout.") @Nullable Path out,
            RegistryFlag registry) {
        boolean htmlFile =
                out != null && out.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?");
        ReportFormat form =
                format != null ? ReportFormat.parse(format) : htmlFile ? ReportFormat.HTML : ReportFormat.MD;
        RoomLog room = registry.open(environment, log).log();
        if (out == null) {
            form.write(room, environment.out());
            return;
        }
        Path target = FileNames.real(out);
        if (target.equals(FileNames.real(log))
                || (Files.exists(target) && (target.toString().endsWith(".jsonl") || !Files.isRegularFile(target)))) {
            throw new RoomyxException("--out would replace " + out + ", which is no report. Choose another file.");
        }
        AtomicFile.at(target).write(stream -> form.write(room, stream));
        environment.print("Wrote " + out);
    }
}

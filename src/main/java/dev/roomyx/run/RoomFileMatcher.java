package dev.roomyx.run;

import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.report.ReportFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises the log of a room, its side files and its report, which a review must not take for part of a change. */
final class RoomFileMatcher implements Predicate<Path> {

    private final @Nullable Path currentLog;

    /** Creates a matcher for every room that has been run, and for {@code currentLog}, which may not exist yet. */
    RoomFileMatcher(@Nullable Path currentLog) {
        this.currentLog = currentLog;
    }

    @Override
    public boolean test(Path file) {
        if (currentLog != null && belongsTo(file, currentLog)) {
            return true;
        }
        String name = file.getFileName().toString();
        String stem = name.replaceFirst("\\.[^.]*$", "");
        return Stream.of(
                        name,
                        stem,
                        stem + ".jsonl",
                        stem.replaceFirst("^\\.", "").replaceFirst("\\.commands$", ""))
                .filter(logName -> !logName.isEmpty())
                .map(file::resolveSibling)
                .anyMatch(log -> Files.exists(SidecarFile.SEATS.of(log)) && belongsTo(file, log));
    }

    private static boolean belongsTo(Path file, Path log) {
        List<Path> own = new ArrayList<>(List.of(
                log, OsLock.mutexOf(log), OsLock.mutexOf(SidecarFile.COMMANDS.of(log)), ReportFile.beside(log)));
        Stream.of(SidecarFile.values()).forEach(sidecar -> own.add(sidecar.of(log)));
        return own.stream().anyMatch(file::startsWith);
    }
}

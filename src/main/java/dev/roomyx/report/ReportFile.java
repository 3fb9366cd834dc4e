package dev.roomyx.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.log.RoomLog;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.text.Timestamps;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;

/** The HTML report that a run leaves beside its log. */
public final class ReportFile {
    private static final String TITLE = "<title>Decision record: ";
    private static final String INCOMPLETE = "<meta name=\"scores\" content=\"incomplete\">";
    private static final String REVIEW = "<meta name=\"generator\" content=\"roomyx review\">";
    private static final int HEAD_BYTES = 1_024;

    private ReportFile() {}

    /**
     * Writes the report, and returns where. It has the log's name with {@code .html}, and replaces an earlier report
     * there. A report that lacks scores does not replace one that had them all, and gets {@code -unfinished} in its name.
     * If any other file has the name, a timestamp is added to it.
     */
    public static Path writeBeside(RoomLog log, boolean lacksScores, Consumer<OutputStream> html, Clock clock) {
        String stem = stemOf(log.path());
        Path file = beside(log.path());
        String earlier = headOf(file);
        if (earlier.contains(TITLE) && lacksScores && !earlier.contains(INCOMPLETE)) {
            file = log.path().resolveSibling(stem + "-unfinished.html");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isReport(file)) {
            file = log.path().resolveSibling(stem + "-" + Timestamps.forFileName(clock) + ".html");
        }
        AtomicFile.at(file).asPrivateAs(log.path()).write(html::accept);
        return file;
    }

    /** Returns where the report of a log usually is. */
    public static Path beside(Path log) {
        return log.resolveSibling(stemOf(log) + ".html");
    }

    /** Returns whether a file beside a log is a report that {@link #writeBeside} has written for that log, and for no other. */
    public static boolean isReportOf(Path log, Path file) {
        String name = file.getFileName().toString();
        if (!name.startsWith(stemOf(log))
                || !name.substring(stemOf(log).length()).matches("(-unfinished|-\\d{4}-[\\d-]+T[\\d-]+Z)?\\.html")) {
            return false;
        }
        Path namesake = file.resolveSibling(name.replaceFirst("html$", "jsonl"));
        return (namesake.equals(log) || !Files.exists(namesake)) && isReport(file);
    }

    private static String stemOf(Path log) {
        return log.getFileName().toString().replaceFirst("\\.jsonl$", "");
    }

    private static boolean isReport(Path file) {
        String head = headOf(file);
        return head.contains(TITLE) || head.contains(REVIEW);
    }

    /** Empty if the file cannot be read. */
    private static String headOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(HEAD_BYTES), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }
}

package dev.roomyx.client.stream;

import dev.roomyx.client.model.MessageLoader;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Roster;
import dev.roomyx.report.TextTranscript;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** Exports a room's messages as a text file. */
public final class TranscriptExport {
    private static final int MAX_COPIES = 99;

    private TranscriptExport() {}

    /**
     * Writes the messages up to {@code lastSeq} that pass the filter to a new file in {@code directory}. It never
     * overwrites a file, but adds a number to the name.
     *
     * @return the file that was written
     * @throws RoomyxException if the room cannot be read, or the file cannot be written
     */
    public static Path write(Path directory, MessageLoader loader, MessageFilter filter, long lastSeq, Roster roster) {
        Path file = freeName(directory, "roomyx-transcript" + (filter.isOn() ? "-" + filter.slug() : ""));
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW))) {
            AtomicBoolean first = new AtomicBoolean(true);
            loader.scan(0, lastSeq, 200, message -> {
                if (filter.wanted().test(message)) {
                    String separator = first.getAndSet(false) ? "" : "\n";
                    String tag = loader.withTag(message).tag();
                    out.print(separator + TextTranscript.entry(message, tag, roster));
                }
                return true;
            });
            if (out.checkError()) {
                throw new IOException("the disk refused a write, so the export is incomplete");
            }
            return file;
        } catch (IOException e) {
            throw RoomyxException.cannot("export to", file, e);
        }
    }

    private static Path freeName(Path directory, String stem) {
        return IntStream.rangeClosed(0, MAX_COPIES)
                .mapToObj(copy -> directory.resolve(stem + (copy == 0 ? "" : "-" + copy) + ".txt"))
                .filter(file -> !Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow(
                        () -> new RoomyxException("Cannot export: " + stem + ".txt and its 99 numbered copies exist."));
    }
}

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

/** Writes the whole filtered stream to a new file in the working directory. */
public final class TranscriptExport {
    private static final int MAX_COPIES = 99;

    private TranscriptExport() {}

    public static Path write(Path directory, MessageLoader loader, MessageFilter filter, long lastSeq, Roster roster) {
        Path file = freeName(directory, "roomyx-transcript" + (filter.isOn() ? "-" + filter.slug() : ""));
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW))) {
            AtomicBoolean first = new AtomicBoolean(true);
            loader.scan(0, lastSeq, 200, message -> {
                if (filter.wanted().test(message)) {
                    out.print((first.getAndSet(false) ? "" : "\n")
                            + TextTranscript.entry(
                                    message, loader.withTag(message).tag(), roster));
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

package dev.roomyx.query;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file {@code <log>.progress}, through which a viewer in any process sees what a run is doing. It is only a cache. */
public final class ProgressFile {
    private final Path log;

    public ProgressFile(Path log) {
        this.log = log;
    }

    /** Returns {@code null} if there is no such file, or it cannot be read. */
    public @Nullable RunProgress read() {
        try {
            return JsonFile.read(SidecarFile.PROGRESS.of(log), "progress", RunProgress::fromJson);
        } catch (RoomyxException unreadable) {
            return null;
        }
    }

    /** Replaces the file. It holds pitches, so no more people can read it than can read the log. */
    public void write(RunProgress progress) {
        AtomicFile.at(SidecarFile.PROGRESS.of(log))
                .asPrivateAs(log)
                .disposable()
                .write(Json.toBytes(progress));
    }

    public void delete() {
        FileNames.delete(SidecarFile.PROGRESS.of(log));
    }
}

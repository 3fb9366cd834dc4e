package dev.roomyx.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.text.Sha256;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file that holds a log's {@link NpmLease}: {@code writers/<hash of the log's path>.json}, beside the registry. */
final class LeaseFile {
    private final Path directory;
    private final Path log;

    LeaseFile(Path registry, Path log) {
        this.directory = registry.resolveSibling("writers");
        this.log = log;
    }

    /** Returns the lease, or {@code null} if there is none or it cannot be read. */
    @Nullable
    NpmLease read() {
        try {
            return Files.isDirectory(directory) ? JsonFile.read(path(), "lease", NpmLease::fromJson) : null;
        } catch (RoomyxException e) {
            return null;
        }
    }

    void write(NpmLease lease) {
        AtomicFile.at(path()).disposable().write(Json.toBytes(lease));
    }

    /** Deletes the lease, unless another writer has replaced it with one that has another token. */
    void deleteIfItHas(String token) {
        NpmLease lease = read();
        if (lease != null && lease.token().equals(token)) {
            FileNames.delete(path());
        }
    }

    private Path path() {
        return directory.resolve(Sha256.hex(log.toString().getBytes(UTF_8)).substring(0, 16) + ".json");
    }
}

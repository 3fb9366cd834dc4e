package dev.roomyx.install;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A project's or machine's {@code config.json}, in which {@link SkillSyncService} records the hash of each skill file
 * that it writes. By those hashes it tells a file that is only out of date from one that someone has edited.
 *
 * <p>The file is read again for each use. Writing it keeps every other key.
 */
public final class ConfigFile {
    private static final String HASHES = "lastSyncedHashes";

    private final Path file;

    /**
     * Refers to a config file, without reading or creating it.
     *
     * @param file the path of the file, normally {@code .roomyx/config.json}
     */
    public ConfigFile(Path file) {
        this.file = file;
    }

    /** Creates the file with these settings unless it exists, and returns whether it did. */
    boolean createIfMissing(JsonObject defaults) {
        boolean missing = JsonFile.read(file, "config", ConfigFile::hashesIn) == null;
        if (missing) {
            AtomicFile.at(file)
                    .write(Json.pretty(new JsonObject().put("schemaVersion", 1).putAll(defaults)));
        }
        return missing;
    }

    /**
     * Stores the agents that rooms get by default, as {@code rooms.agents}. The file is made if need be, and is left owner-only.
     *
     * @throws RoomyxException if it is invalid or cannot be written, in which case it is left as it is
     */
    public void storePanel(List<String> refs) {
        JsonObject config = requireNonNullElseGet(
                JsonFile.read(file, "config", json -> withPanel(json, refs)),
                () -> withPanel(new JsonObject().put("schemaVersion", 1), refs));
        UserFiles.replacementOf(file).ownerOnly().write(Json.pretty(config) + "\n");
    }

    private static JsonObject withPanel(JsonObject config, List<String> refs) {
        JsonObject rooms = config.has("rooms") ? config.object("rooms") : new JsonObject();
        return config.put("rooms", rooms.put("agents", refs));
    }

    void requireExists() {
        if (JsonFile.read(file, "config", ConfigFile::hashesIn) == null) {
            throw new RoomyxException(
                    "There is no config at " + file + ". Run `roomyx init` first, or name one with --config.");
        }
    }

    /** The hash that was recorded for a skill file, or {@code null} if there is none. */
    @Nullable
    String hashOf(String key) {
        JsonObject hashes = JsonFile.read(file, "config", ConfigFile::hashesIn);
        return hashes != null && hashes.get(key) instanceof String hash ? hash : null;
    }

    void record(String key, String hash) {
        if (!hash.equals(hashOf(key))) {
            JsonObject config = requireNonNullElse(JsonFile.read(file, "config", JsonObject::toJson), new JsonObject());
            UserFiles.replace(
                    file, Json.pretty(config.put(HASHES, hashesIn(config).put(key, hash))));
        }
    }

    private static JsonObject hashesIn(JsonObject config) {
        return config.has(HASHES) ? config.object(HASHES) : new JsonObject();
    }
}

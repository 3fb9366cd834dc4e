package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.workspace.Room;
import java.nio.file.Path;

/**
 * Lists the rooms that a user has run, in all projects. It has a file for each room in the home folder, so that adding or
 * removing one needs no lock.
 */
public final class RoomIndex {
    private static final int VERSION = 1;

    private final Path home;

    public RoomIndex(Path home) {
        this.home = home;
    }

    /** Adds a room. It gives up if the home folder cannot be written to, as in an agent's sandbox. */
    void add(Room room) {
        JsonObject json = new JsonObject()
                .put("version", VERSION)
                .put("log", room.log().path().toString())
                .put("registry", room.workspace().registry().file().toString());
        try {
            Path folder = FileNames.createPrivateFolder(
                    ProjectLayout.privateIn(home).directory().resolve("rooms/index"));
            AtomicFile.at(folder.resolve(room.id() + ".json"))
                    .ownerOnly()
                    .disposable()
                    .write(Json.pretty(json) + "\n");
        } catch (RoomyxException readOnly) {
            // The room's own project still lists it.
        }
    }
}

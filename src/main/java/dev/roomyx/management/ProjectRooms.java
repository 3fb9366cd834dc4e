package dev.roomyx.management;

import dev.roomyx.install.Machine;
import dev.roomyx.run.history.RoomFinder;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;

/** The rooms that the tools may open, which are those of their own project. */
final class ProjectRooms {
    private final RoomService rooms;
    private final RoomFinder finder;

    ProjectRooms(RoomService rooms, Machine machine) {
        this.rooms = rooms;
        this.finder = new RoomFinder(rooms.workspace(), machine.workingDirectory(), machine.home());
    }

    /**
     * Opens the room with this id, or the last one.
     *
     * @throws RoomyxException if the project has no such room
     */
    Room require(String id) {
        return finder.openForAgent(id, rooms);
    }
}

package dev.roomyx.client.model;

import dev.roomyx.install.Machine;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.query.RoomReader;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunService;
import dev.roomyx.run.launch.DetachedLauncher;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;

/**
 * Opens the rooms that roomyx has run on this machine.
 *
 * @param environment that of the viewer, whose keys the seats of a follow-up use
 * @param machine says how the process of a follow-up is started
 */
public record LocalRooms(CommandEnvironment environment, Machine machine) {
    /** Starts follow-ups with the roomyx that is running. */
    public LocalRooms(CommandEnvironment environment) {
        this(environment, environment.machine());
    }

    RoomAccess open(Room room) {
        Workspace workspace = room.workspace();
        // A note on stderr would land in the middle of the screen.
        RunEnvironment quiet = RunEnvironment.of(environment).withNotes(note -> {});
        return new LocalRoomAccess(
                room,
                new RoomReader(room.log(), new OwnerQueue(room.log(), workspace.clock())),
                new RunService(new RoomService(workspace), new LogFolder(quiet), quiet),
                new DetachedLauncher(workspace, machine, environment.variables()));
    }
}

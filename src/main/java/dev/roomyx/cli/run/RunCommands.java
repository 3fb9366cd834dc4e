package dev.roomyx.cli.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Goal;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Person;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunService;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.OwnerWords;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code run}, {@code ask} and {@code review} share. */
final class RunCommands {
    private RunCommands() {}

    /** Returns the run service of a command. */
    static RunService service(CommandEnvironment environment, RoomService rooms) {
        return new RunService(rooms, new LogFolder(environment), RunEnvironment.of(environment));
    }

    /** Parses {@code --roster}, which may be absent. */
    static List<Person> people(@Nullable String roster) {
        return roster == null ? List.of() : Roster.parse(roster);
    }

    /** Opens a room that exists. It keeps its own goal, bar and roster, so the user is told if the flags give others. */
    static Room openExisting(
            CommandEnvironment environment, RoomService rooms, Path log, GoalEdit goal, @Nullable String roster) {
        Room room = environment.open(rooms, log);
        try (LogSnapshot snapshot = room.log().snapshot()) {
            RoomState first = snapshot.firstState();
            Goal stored = new GoalEdit(null, null, null, null, null, null).applyTo(first.goal(), 0);
            boolean same = OwnerWords.withoutKeys(goal).applyTo(first.goal(), 0).equals(stored)
                    && (roster == null || people(roster).equals(first.roster().people()));
            if (!same) {
                environment.note("Warning: " + log
                        + " exists, and continues with its own goal, bar and roster. `roomyx room edit` changes them.");
            }
        }
        return room;
    }

    /** Refuses a room that another command continues. */
    static void requireFormat(Room room, RunFormat expected) {
        RunFormat format = RunFormat.of(room.log());
        if (format != expected) {
            throw new RoomyxException(room.log().path() + " is a " + format.word() + ", and not a " + expected.word()
                    + ". Go on with it by `roomyx " + format.command() + " --continue --log " + room.id() + "`.");
        }
    }

    /** Says on stderr which room a command holds. */
    static void announce(Room room, CommandEnvironment environment) {
        environment.note("Room: " + room.id());
        environment.note("Log: " + environment.shellWord(room.log().path()));
    }
}

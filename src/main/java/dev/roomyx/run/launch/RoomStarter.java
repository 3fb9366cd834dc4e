package dev.roomyx.run.launch;

import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.Machine;
import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.run.LastRun;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RunFormat;
import dev.roomyx.run.RunSpecFile;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomDefaults;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Starts and continues rooms for a person, each in a process of its own, as {@link RoomConvener} does for an agent. A person
 * may also choose the seats and the bounds, but can likewise name no command, no URL and no file outside the project.
 */
public final class RoomStarter {

    private final RoomService rooms;
    private final Machine machine;
    private final LogFolder folder;
    private final DetachedLauncher launcher;

    /** Prepares to start rooms in the machine's working directory, with these environment variables. */
    public RoomStarter(RoomService rooms, Machine machine, LogFolder folder, Map<String, String> variables) {
        this.rooms = rooms;
        this.machine = machine;
        this.folder = folder;
        this.launcher = new DetachedLauncher(rooms, machine, variables);
    }

    /**
     * Starts a debate, and returns its log once it runs.
     *
     * @param files files and folders of the project that every seat gets
     * @throws RoomyxException if {@code roomyx ask} refuses it
     */
    public Path ask(String question, List<String> options, List<String> files, boolean quick, RoomPlan plan) {
        return start(question, AskArguments.of(question, options, files, quick, machine), plan);
    }

    /**
     * Starts a review, and returns its log once it runs.
     *
     * @param diff a range of git's, or {@code staged}. Without it, the files are reviewed whole, or else the branch is.
     * @throws RoomyxException if {@code roomyx review} refuses it, or there is nothing to review
     */
    public Path review(@Nullable String diff, List<String> files, @Nullable String focus, RoomPlan plan) {
        return start("review", ReviewArguments.of(diff, files, focus, machine), plan);
    }

    private Path start(String subject, List<String> command, RoomPlan plan) {
        List<String> arguments = new ArrayList<>(command);
        arguments.addAll(seatArguments(plan.seats()));
        boolean seatsAPerson =
                plan.seats().stream().anyMatch(seat -> seat.agent().equals(SeatSettings.OUTSIDE));
        arguments.addAll(plan.bounds().toArguments(seatsAPerson));

        if (!plan.context().isBlank()) {
            arguments.add("--context=-");
        }
        Path log = folder.newLog(subject, machine.clock());
        ConvenedRoom room = launch(RoomEntry.newId(), log, arguments, plan.context());
        if (room.hasEndedWithoutALog()) {
            FileNames.deleteTree(room.folder());
            throw new RoomyxException("There is nothing to review. Choose other changes, or name some files.");
        }
        plan.bounds().storeFor(room);
        return log;
    }

    private List<String> seatArguments(List<RoomPlan.Seat> seats) {
        List<String> arguments = new ArrayList<>();
        List<String> roster = new ArrayList<>();
        PersonaLibrary personas =
                new PersonaLibrary(ProjectLayout.find(machine.workingDirectory(), machine.home()), machine.home());
        for (RoomPlan.Seat seat : seats) {
            String id = seat.person().id();
            roster.add(id + ":" + seat.person().name());
            if (!seat.agent().isEmpty()) {
                arguments.add("--seat=" + id + "=" + seat.agent());
            }
            if (!seat.persona().isEmpty()) {
                // The command would take any other text for the path of a file.
                arguments.add(
                        "--persona=" + id + "=" + personas.find(seat.persona()).name());
            }
        }
        if (!roster.isEmpty()) {
            arguments.add("--roster=" + String.join(",", roster));
        }
        return arguments;
    }

    /**
     * Lets a room that is not running go on, with the seats of its last run and the bounds that it was started with.
     *
     * @param rounds how many rounds it has begun
     * @param oneMore whether it is to hold exactly one more. If not, it goes on to its bound.
     */
    public void resume(Room room, long rounds, boolean oneMore) {
        Bounds bounds = boundsOf(room);
        if (RunFormat.planOf(room.log()) != null) {
            goOn(room, List.of("review", "--continue"), bounds);
            return;
        }
        ConvenedRoom convened = lastProcessOf(room);
        boolean finishQuickly = convened != null
                && launcher.isQuick(convened.id())
                && LastRun.of(room.log()).stop() != StopReason.SCORED;
        long bound = Objects.requireNonNullElseGet(
                bounds.rounds(),
                () -> RoomDefaults.read(folder.config()).limits().rounds());
        List<String> command = finishQuickly ? List.of("ask", "--continue", "--quick") : List.of("ask", "--continue");
        goOn(
                room,
                command,
                new Bounds(oneMore ? rounds + 1 : Math.max(bound, rounds), bounds.costUsd(), bounds.minutes()));
    }

    private Bounds boundsOf(Room room) {
        ConvenedRoom convened = lastProcessOf(room);
        return convened == null ? Bounds.USUAL : Bounds.storedFor(convened);
    }

    /** Has the seats of a room that is not running answer a question. With {@code to}, only that one does. */
    public void followUp(Room room, String question, @Nullable String to) {
        List<String> arguments = new ArrayList<>(List.of("ask", "--continue", "--goal=" + question));
        if (to != null) {
            arguments.add("--to=" + to);
        }
        goOn(room, arguments, boundsOf(room));
    }

    private void goOn(Room room, List<String> command, Bounds bounds) {
        Path log = room.log().path();
        ConvenedRoom earlier = awaitWindUp(room);
        if (room.log().hasDispatcher()) {
            throw new RoomyxException("The room is running already.");
        }
        SeatSettings last = new RunSpecFile(log).read();
        List<String> arguments = new ArrayList<>(command);
        arguments.addAll(bounds.toArguments(last != null && last.seats().containsValue(SeatSettings.OUTSIDE)));
        launch(earlier == null ? RoomEntry.newId() : earlier.id(), log, arguments, "");
    }

    /** Why the process that was last started for a room has failed, or {@code null} if it has not. */
    public @Nullable String failureOf(Room room) {
        ConvenedRoom convened = awaitWindUp(room);
        return convened == null ? null : convened.readFailure();
    }

    private @Nullable ConvenedRoom lastProcessOf(Room room) {
        return rooms.workspace().convened().findByLog(room.log().path());
    }

    /** Returns the room's last process, if it has had one, after {@link ConvenedRoom#awaitWindUp}. */
    private @Nullable ConvenedRoom awaitWindUp(Room room) {
        ConvenedRoom convened = lastProcessOf(room);
        if (convened != null) {
            convened.awaitWindUp(room.log());
        }
        return convened;
    }

    private ConvenedRoom launch(String id, Path log, List<String> command, String stdin) {
        return launcher.launch(id, log, LaunchRequest.of(command, log, rooms.workspace(), stdin));
    }
}

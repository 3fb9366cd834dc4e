package dev.roomyx.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.roomyx.debate.RunLimits;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts, resumes, follows up, stops and describes the runs of rooms. The commands, the MCP tools, the pages, the terminal UI
 * and the host all call it, so a room goes on by the same rules from each of them. They differ only in the
 * {@link RunLauncher} that they pass. It needs no Spring context, and any number of threads and processes may use a room
 * through it at once.
 */
public final class RunService {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(25);
    private static final Duration START_PATIENCE = Duration.ofSeconds(30);
    private static final Duration RECORDING_PATIENCE = Duration.ofSeconds(10);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(30);

    private final RoomService rooms;
    private final Workspace workspace;
    private final LogFolder logs;
    private final RunEnvironment environment;
    private final RunPreparer preparer;

    /** Creates a service whose new rooms go to {@code logs}, and whose seats are played by the user's agents. */
    public RunService(RoomService rooms, LogFolder logs, RunEnvironment environment) {
        this(
                rooms,
                rooms.workspace(),
                logs,
                environment,
                (ref, surroundings) -> environment.agents(surroundings).find(ref));
    }

    /** Creates a service for any workspace, with agents of the caller's own. */
    public RunService(
            RoomService rooms, Workspace workspace, LogFolder logs, RunEnvironment environment, AgentSource agents) {
        this.rooms = rooms;
        this.workspace = workspace;
        this.logs = logs;
        this.environment = environment;
        this.preparer = new RunPreparer(rooms, workspace, environment, agents);
    }

    /**
     * Creates a room and launches its first run. If the request names a log that the same request has created, that room goes on.
     *
     * @throws RoomyxException if the request is invalid, an agent is not to be had, or the run's {@linkplain #preview(NewRoom) preview}
     * refuses it. Nothing is written then.
     */
    public <T> T start(NewRoom request, RunLauncher<T> launcher) {
        Path log = logOf(request);
        if (Files.exists(log)) {
            Room room = rooms.open(workspace, workspace.logs().open(log));
            return launchIdle(room, launcher, () -> preparer.reopen(room, request.opening(), request.choices()));
        }
        PlannedRun planned = preparer.planNewRoom(request, log);
        // Taking the lock would write to the project.
        planned.preview().requireAllowed();
        try (OsLock oneAtATime = lockStarts()) {
            launcher.checkReady();
            return launch(planned.prepare(), launcher);
        }
    }

    private Path logOf(NewRoom request) {
        return requireNonNullElseGet(
                request.log(),
                () -> logs.newLog(requireNonNull(request.opening().goal().statement()), workspace.clock()));
    }

    /** Says what {@link #start} would send and use. It calls no model, and writes no file. */
    public RunPreview preview(NewRoom request) {
        Path log = logOf(request);
        if (Files.exists(log)) {
            return preparer.reopen(
                            rooms.open(workspace, workspace.logs().open(log)), request.opening(), request.choices())
                    .preview();
        }
        return preparer.planNewRoom(request, log).preview();
    }

    /** Says what {@link #resume} would send and use. It calls no model, and writes no file. */
    public RunPreview preview(Room room, RunChoices choices) {
        return preparer.planRun(room, RunTask.GO_ON, choices, null).preview();
    }

    /** Says what {@link #followUp} would send and use. It calls no model, and writes no file. */
    public RunPreview preview(Room room, Order words, RunChoices choices) {
        return preparer.planRun(room, RunTask.REPLY, choices, addressed(words, room.log()))
                .preview();
    }

    /**
     * Lets a room go on from where its log ends, with its stored spec for all that {@code choices} leave open.
     *
     * @throws RoomyxException if it is running
     */
    public <T> T resume(Room room, RunChoices choices, RunLauncher<T> launcher) {
        return launchIdle(room, launcher, () -> preparer.planRun(room, RunTask.GO_ON, choices, null));
    }

    /** Has the seats reply to what the owner has said, as far as they have not had their turn at it, and do nothing more. */
    <T> T resumeReplies(Room room, RunChoices choices, RunLauncher<T> launcher) {
        return launchIdle(room, launcher, () -> preparer.planRun(room, RunTask.REPLY, choices, null));
    }

    /** Returns the bounds that the next run of a room would have. */
    RunLimits limitsOf(Room room) {
        return preparer.limitsOf(room);
    }

    /** Returns whether the room's seats would answer words of the owner's now, because it has had a run that was not cut short. */
    public boolean takesFollowUps(Room room) {
        RunStatus status = describe(room);
        return status.state() != RunState.IDLE && !status.isCutShort();
    }

    /** Returns whether these words ask a room that was broken off its own question again, which is a request to {@link #resume} it. */
    public boolean asksToResume(Room room, String words) {
        if (!SecretScanner.mask(words).equals(room.log().state().goal().statement())) {
            return false;
        }
        RunStatus status = describe(room);
        return !status.isRunning()
                && status.state() != RunState.IDLE
                && status.lastRun().isUnfinished();
    }

    /**
     * Puts the owner's words to the seats. A run that is under way answers them after its present phase, and otherwise one is
     * launched for that. A follow-up that brings other agents or more context waits for the one before it.
     *
     * @param words a command of the kind {@code say}
     * @throws RoomyxException if the debate was cut short, or is running with other seats than {@code choices} ask for
     */
    public <T> PostedFollowUp<T> followUp(Room room, Order words, RunChoices choices, RunLauncher<T> launcher) {
        Order say = addressed(words, room.log());
        Poller poller = new Poller(launcher.patience(), POLL_INTERVAL);
        do {
            try (OsLock oneAtATime = lockStarts()) {
                RunStatus status = describe(room);
                if (!status.isRunning()) {
                    return launchReplies(room, status, say, choices, launcher);
                }
                if (preparer.keepsTheSeats(room, choices)) {
                    String command = postToRunningRoom(room, say);
                    if (command != null) {
                        return new PostedFollowUp<>(command, Optional.empty());
                    }
                } else if (status.lastRun().debateStop() == null) {
                    throw new RoomyxException(
                            "The room is running, so its context and agents cannot change. Wait for its answer, or leave them out.");
                }
            }
        } while (poller.pause());
        throw new RoomyxException("The room is still answering another follow-up. Ask again when it has.");
    }

    /** Checks the owner's words. An answer to a seat's question goes to that seat alone. */
    private static Order addressed(Order words, RoomLog file) {
        try (LogSnapshot log = file.snapshot()) {
            words.check(log);
            Message target = words.targetSeq() == null ? null : log.find(words.targetSeq());
            if (words.to() != null || target == null || !target.asksTheOwner()) {
                return words;
            }
            return new Order(
                    words.kind(),
                    words.body(),
                    words.targetSeq(),
                    null,
                    List.of(),
                    log.state().roster().idOf(target.from()));
        }
    }

    private <T> PostedFollowUp<T> launchReplies(
            Room room, RunStatus status, Order say, RunChoices choices, RunLauncher<T> launcher) {
        if (status.isCutShort()) {
            throw new RoomyxException("The room was cut short, so it takes no follow-up yet. " + howToResume(room));
        }
        PreparedRun run = preparer.planRun(room, RunTask.REPLY, choices, say).prepare();
        UnseenFiles.note(say.body(), run.spec(), environment);
        launcher.checkReady();
        String command = room.post(say).id();
        try {
            return new PostedFollowUp<>(command, Optional.of(launch(run, launcher)));
        } catch (RuntimeException e) {
            queueOf(room).removeIfPending(command);
            throw e;
        }
    }

    /** Returns the command's id, or {@code null} if the run ended before it took the command, which is then withdrawn. */
    private @Nullable String postToRunningRoom(Room room, Order say) {
        Posted posted = room.post(say);
        if (posted.status() == Posted.Status.REFUSED) {
            throw new RoomyxException("The room refused the question: " + posted.reason());
        }
        OwnerQueue queue = queueOf(room);
        BooleanSupplier isPending =
                () -> queue.pending().stream().anyMatch(command -> command.id().equals(posted.id()));
        new Poller(RECORDING_PATIENCE, POLL_INTERVAL)
                .await(() -> !isPending.getAsBoolean() || !room.log().hasDispatcher());
        if (!room.log().hasDispatcher() && isPending.getAsBoolean()) {
            queue.removeIfPending(posted.id());
            return null;
        }
        return posted.id();
    }

    private OwnerQueue queueOf(Room room) {
        return new OwnerQueue(room.log(), workspace.clock());
    }

    /** Says in a sentence how a room that was broken off can be let go on. */
    public static String howToResume(Room room) {
        return "To let it go on, run `roomyx " + RunFormat.of(room.log()).command() + " --continue --log " + room.id()
                + "`, or ask it this question: "
                + room.log().state().goal().statement();
    }

    /** Prepares the run that another process has allowed, stored and handed over to this one. */
    public PreparedRun takeOver(Room room, RunTask task) {
        RunSpec spec = new RunSpecFile(room).read();
        RunChoices choices = spec == null ? RunChoices.NONE : RunChoices.NONE.withFormat(spec.format());
        return preparer.planRun(room, task, choices, null).preparation().get();
    }

    /**
     * Stops a room's run as Ctrl-C does, in whichever process it is, and waits until it has recorded its end.
     *
     * @return whether it was running
     * @throws RoomyxException if the room's dispatcher is not a run of roomyx's, or does not stop
     */
    public boolean stop(Room room) {
        RoomLog log = room.log();
        if (!log.hasDispatcher()) {
            return false;
        }
        if (!new Poller(Duration.ofSeconds(1), POLL_INTERVAL)
                .await(() -> Files.exists(SidecarFile.SEATS.of(log.path())))) {
            throw new RoomyxException(
                    "The room is held by a dispatcher of another program's. Stop that program instead.");
        }
        Path request = SidecarFile.STOP.of(log.path());
        boolean stopped = new Poller(STOP_PATIENCE, POLL_INTERVAL).await(() -> {
            boolean running = log.hasDispatcher();
            // A run that is just starting clears the requests that were meant for an earlier one.
            if (running && !Files.exists(request)) {
                AtomicFile.at(request).disposable().write("");
            }
            return !running;
        });
        if (!stopped) {
            throw new RoomyxException(
                    "The room was asked to stop, and is still running after " + STOP_PATIENCE.toSeconds() + " s.");
        }
        FileNames.delete(request);
        awaitWindUp(room);
        return true;
    }

    /** Returns where a room's run stands. If the run has ended and its process is just exiting, it waits for that. */
    public RunStatus describe(Room room) {
        awaitWindUp(room);
        boolean running = room.log().hasDispatcher();
        String failure = running ? null : failureOf(room);
        LastRun lastRun = LastRun.of(room.log());
        RunState state = RunState.of(room.log().path(), running, lastRun.stop() != null);
        return new RunStatus(state, lastRun, failure);
    }

    /** Returns why the process that was last detached for a room has failed, or {@code null} if it has not. */
    public @Nullable String failureOf(Room room) {
        ConvenedRoom convened = awaitWindUp(room);
        return convened == null ? null : convened.readFailure();
    }

    private static @Nullable ConvenedRoom awaitWindUp(Room room) {
        ConvenedRoom convened = room.workspace().convened().find(room.id());
        if (convened != null) {
            convened.awaitWindUp(room.log());
        }
        return convened;
    }

    private <T> T launchIdle(Room room, RunLauncher<T> launcher, Supplier<PlannedRun> planning) {
        try (OsLock oneAtATime = lockStarts()) {
            awaitWindUp(room);
            if (room.log().hasDispatcher()) {
                throw new RoomyxException(
                        "The room is running already. `roomyx room stop " + room.id() + "` stops it.");
            }
            PlannedRun planned = planning.get();
            planned.preview().requireAllowed();
            launcher.checkReady();
            return launch(planned.prepare(), launcher);
        }
    }

    private <T> T launch(PreparedRun run, RunLauncher<T> launcher) {
        ConvenedRoom convened =
                run.room().workspace().convened().find(run.room().id());
        if (convened != null) {
            FileNames.delete(convened.failure());
        }
        if (launcher.listsItsRooms()) {
            new RoomIndex(environment.home()).add(run.room(), run.spec().project());
        }
        return launcher.launch(run);
    }

    /** Takes the lock under which a project's runs start, so that no two both find a room idle, or the last place free. */
    private OsLock lockStarts() {
        Path mutex = OsLock.mutexOf(workspace.convened().folder());
        environment.protectHomeFor(mutex);
        FileNames.createFolder(FileNames.directoryOf(mutex));
        OsLock lock = OsLock.tryAcquire(mutex, START_PATIENCE);
        if (lock == null) {
            throw new RoomyxException("Other rooms are still starting. Try again.");
        }
        return lock;
    }
}

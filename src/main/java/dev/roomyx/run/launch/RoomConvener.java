package dev.roomyx.run.launch;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.answer.FollowUp;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.Machine;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.CommandKind;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.registry.ConvenedRoom;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.run.LastRun;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.OwnerSteering;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunFormat;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Utf8;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Starts rooms for an agent, and gives it their answers. Each room is held by {@code roomyx ask} or {@code roomyx review} in a
 * process of its own, with the project's bounds. A caller can name no command, no URL and no file outside the project.
 */
public final class RoomConvener {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    private static final int OUTPUT_LIMIT_MIB = 16;
    private static final int MAX_NOTES = 8;
    private static final int MAX_NOTE_CHARS = 500;

    private final RoomService rooms;
    private final Machine machine;
    private final DetachedLauncher launcher;
    private final Git git;

    /**
     * Prepares to start rooms in the machine's working directory.
     *
     * @param variables the environment of their processes, with the keys of their agents
     */
    public RoomConvener(RoomService rooms, Machine machine, Map<String, String> variables) {
        this.rooms = rooms;
        this.machine = machine;
        this.git = new Git(variables);
        this.launcher = new DetachedLauncher(rooms, machine, variables);
    }

    /** Starts a room on a question, and returns its id without waiting for any model. */
    public JsonObject ask(Question question) {
        List<String> arguments = askArguments(question, question.quick());
        return launch(RoomEntry.newId(), newLog(question.text()), arguments, question.context());
    }

    /** Puts a further question to a room, whether it is running or has ended. A room that was cut short goes on instead. */
    public JsonObject followUp(String roomId, Question question) {
        Room room = rooms.require(roomId);
        ConvenedRoom convened = rooms.workspace().convened().find(roomId);
        if (convened != null) {
            convened.awaitWindUp(room.log());
        }
        boolean isRunning = room.log().hasDispatcher();
        if (!isRunning && !LastRun.hasEnded(room.log()) && convened != null) {
            return resume(roomId, room, question);
        }
        if (!question.options().isEmpty()) {
            throw new RoomyxException("Options are for a new room, and do not go with room_id.");
        }
        if (!isRunning) {
            List<String> arguments = askArguments(question, false);
            arguments.add("--continue");
            return launch(roomId, room.log().path(), arguments, question.context());
        }
        if (question.context() != null || !question.files().isEmpty() || question.agent() != null) {
            throw new RoomyxException(
                    "The room is running, so its context and agents cannot change. Wait for its answer, or leave them out.");
        }
        Posted posted = room.post(Order.of(CommandKind.SAY, question.text()));
        if (posted.status() == Posted.Status.REFUSED) {
            throw new RoomyxException("The room refused the question: " + posted.reason());
        }
        return new JsonObject()
                .put("room_id", roomId)
                .put("log", room.log().path().toString());
    }

    /** Asking a room that was cut short its own question again lets it go on. Any other would be put to seats that have not finished. */
    private JsonObject resume(String roomId, Room room, Question question) {
        if (!SecretScanner.mask(question.text()).equals(goalOf(room))) {
            throw new RoomyxException("The room was cut short, so it takes no follow-up yet. " + howToGoOn(room));
        }
        boolean isReview = RunFormat.planOf(room.log()) != null;
        refuseChanges(question, isReview);
        List<String> arguments = new ArrayList<>(List.of(isReview ? "review" : "ask", "--continue"));
        if (question.quick() || launcher.isQuick(roomId)) {
            arguments.add("--quick");
        }
        addIfGiven(arguments, "--agent=", question.agent());
        return launch(roomId, room.log().path(), arguments, null);
    }

    private static void refuseChanges(Question question, boolean isReview) {
        List<String> given = new ArrayList<>();
        if (question.context() != null) {
            given.add("context");
        }
        if (!question.files().isEmpty()) {
            given.add("files");
        }
        if (!question.options().isEmpty()) {
            given.add("options");
        }
        if (question.quick() && isReview) {
            given.add("quick");
        }
        if (!given.isEmpty()) {
            throw new RoomyxException("The room was cut short, and goes on with what it began with. Leave out "
                    + String.join(", ", given) + ".");
        }
    }

    private static String howToGoOn(Room room) {
        return "To let it go on, ask with its room_id and this question: " + goalOf(room);
    }

    private static String goalOf(Room room) {
        return room.log().state().goal().statement();
    }

    /** Posts an owner command. One that has to wait says for what, since an agent would take it for refused. */
    public Posted steer(String roomId, Order order) {
        Room room = rooms.require(roomId);
        Posted posted = new OwnerSteering(room).post(order);
        if (posted.status() != Posted.Status.QUEUED) {
            return posted;
        }
        String reason = room.log().hasDispatcher()
                ? "The running room takes it up shortly. Do not send it again."
                : "The room is not running. The command waits until the room is next asked with its room_id.";
        return new Posted(posted.id(), posted.status(), reason);
    }

    private List<String> askArguments(Question question, boolean quick) {
        if (question.text().isBlank()) {
            throw new RoomyxException("The question is blank.");
        }
        ProjectFiles.checkForAgent(question.files(), machine, git);
        List<String> arguments = AskArguments.of(question.text(), question.options(), question.files(), quick, machine);
        if (question.context() != null) {
            arguments.add("--context=-");
        }
        addIfGiven(arguments, "--agent=", question.agent());
        return arguments;
    }

    /**
     * Starts a review, and returns its id. With nothing to review it starts no room, and returns the empty result.
     *
     * @param diff a range of git's, or {@code staged}. Without it, the files are reviewed whole, or else the branch is.
     */
    public JsonObject review(
            @Nullable String diff, List<String> files, @Nullable String focus, @Nullable String agent) {
        ProjectFiles.checkForAgent(files, machine, git);
        List<String> arguments = ReviewArguments.of(diff, files, focus, machine);
        addIfGiven(arguments, "--agent=", agent);
        return launch(RoomEntry.newId(), newLog("review"), arguments, null);
    }

    private static void addIfGiven(List<String> arguments, String flag, @Nullable String value) {
        if (value != null) {
            arguments.add(flag + value);
        }
    }

    private Path newLog(String subject) {
        return new LogFolder(ProjectLayout.find(machine.workingDirectory(), machine.home()))
                .newLog(subject, machine.clock());
    }

    private JsonObject launch(String id, Path log, List<String> command, @Nullable String stdin) {
        ConvenedRoom room = launcher.launch(
                id, log, LaunchRequest.of(command, log, rooms.workspace(), requireNonNullElse(stdin, "")));
        if (room.hasEndedWithoutALog()) {
            JsonObject nothingReviewed = Json.parseObject(Utf8.read(room.output(), OUTPUT_LIMIT_MIB));
            FileNames.deleteTree(room.folder());
            return new JsonObject()
                    .putNullable("room_id", null)
                    .put("status", "ended")
                    .putAll(nothingReviewed);
        }
        return new JsonObject().put("room_id", id).put("log", log.toString()).put("notes", firstNotes(room));
    }

    /** What the command has said so far, such as whom it has seated and which files it has left out. */
    private static List<String> firstNotes(ConvenedRoom room) {
        return Utf8.read(room.errors(), OUTPUT_LIMIT_MIB)
                .lines()
                .filter(line -> !line.isBlank())
                .limit(MAX_NOTES)
                .map(line -> SafeText.excerpt(line, MAX_NOTE_CHARS))
                .toList();
    }

    /**
     * Waits for a room's run to end. Returns the answer or the findings, with the replies to the last follow-up, or else the
     * progress so far. Its {@code status} is {@code running}, {@code ended}, or {@code interrupted} if no run has recorded its end.
     *
     * @throws RoomyxException if the room's process has failed, with the cause
     */
    public JsonObject awaitAnswer(String roomId, Duration timeout) {
        Room room = rooms.require(roomId);
        Poller poller = new Poller(timeout, POLL_INTERVAL);
        JsonObject json = new JsonObject().put("room_id", roomId);
        while (hasProcess(roomId) || room.log().hasDispatcher()) {
            if (room.isReleased() || !poller.pause()) {
                return withReplies(
                        json.put("status", "running")
                                .put("progress", room.status().progress()),
                        room);
            }
        }
        LastRun lastRun = LastRun.of(room.log());
        boolean ended = lastRun.stop() != null;
        ConvenedRoom convened = rooms.workspace().convened().find(roomId);
        String failure = ended || convened == null ? null : convened.readFailure();
        if (failure != null) {
            throw new RoomyxException("The room has stopped. " + failure + " " + howToGoOn(room));
        }
        json.put("status", ended ? "ended" : "interrupted").putAll(lastRun);
        return withReplies(json, room).putAll(RoomResult.of(room.log()).toJson());
    }

    private boolean hasProcess(String roomId) {
        ConvenedRoom convened = rooms.workspace().convened().find(roomId);
        return convened != null && convened.isRunning();
    }

    private static JsonObject withReplies(JsonObject json, Room room) {
        FollowUp followUp = room.latestFollowUp();
        if (followUp == null) {
            return json;
        }
        return json.put("replies", followUp.replies())
                .put("absences", followUp.absences().isEmpty() ? null : followUp.absences());
    }
}

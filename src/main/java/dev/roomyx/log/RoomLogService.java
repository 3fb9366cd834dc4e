package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.text.Timestamps;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;

/**
 * Creates and opens room logs. It keeps no state, and any number of threads may share it.
 *
 * <p>{@link LogWriter} says what is promised of a write, and {@code docs/log-format.md} what is tolerated in a file.
 */
public final class RoomLogService {

    /** Opens a log for writing; tests put a failing disk here. */
    interface Disk {
        FileChannel open(Path file, OpenOption... options) throws IOException;
    }

    private final Clock clock;
    private final Consumer<String> notes;
    private final Disk disk;

    /**
     * Creates the service.
     *
     * @param clock gives messages and backups their times
     * @param notes receives what the user should know of a write that succeeded, a sentence at a time
     */
    public RoomLogService(Clock clock, Consumer<String> notes) {
        this(clock, notes, FileChannel::open);
    }

    RoomLogService(Clock clock, Consumer<String> notes, Disk disk) {
        this.clock = clock;
        this.notes = notes;
        this.disk = disk;
    }

    /**
     * Writes a new log, and any directories that it needs. A queue, claim or seat file that a deleted log of the same
     * name left behind is moved aside.
     *
     * @throws RoomyxException if the path exists or cannot be written, or {@link Roster#checkNewcomers} refuses the
     *     participants
     */
    public RoomLog create(Path path, Goal goal, List<Person> participants) {
        goal.threshold().checkAsSuccessorOf(Threshold.DEFAULT);
        Roster empty = new Roster(List.of());
        empty.checkNewcomers(participants);
        RoomState state = new RoomState(goal, empty.with(participants));
        byte[] line = AppendBatch.encode(
                new JsonObject().put("type", "state").putAll(state).put("ts", Timestamps.now(clock)));
        try {
            FileNames.createFolder(FileNames.directoryOf(path));
            writeNew(path, line);
            setAsideLeftovers(path);
        } catch (IOException e) {
            throw RoomyxException.cannot("create", path, e);
        }
        return open(path);
    }

    private void writeNew(Path path, byte[] line) throws IOException {
        FileChannel channel;
        try {
            channel = disk.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (FileAlreadyExistsException e) {
            throw new RoomyxException(path + " already exists. Choose another path for a new room.", e);
        }
        try (channel) {
            FilePermissions.inheritPrivacy(path);
            LogWriter.writeFully(channel, line);
            channel.force(true);
            AtomicFile.forceDirectoryOf(path);
        } catch (IOException e) {
            Files.delete(path);
            throw e;
        }
    }

    /** The queue, claim and seats of a deleted log with the same name must not bind the new room. */
    private void setAsideLeftovers(Path path) throws IOException {
        for (SidecarFile sidecar : List.of(SidecarFile.COMMANDS, SidecarFile.CLAIM, SidecarFile.SEATS)) {
            Path leftover = sidecar.of(path);
            if (Files.exists(leftover)) {
                Path backup = Files.move(leftover, FileNames.stamped(leftover, "bak", clock));
                note("Note: a file of an earlier room was moved to " + backup + ".");
            }
        }
    }

    /** Returns a handle on a log. The file is not touched until the handle is used. */
    public RoomLog open(Path path) {
        return new RoomLog(path.toAbsolutePath().normalize(), this);
    }

    /**
     * Reads the whole log, and reports each unreadable line, a torn last line, and each seq that repeats or falls.
     *
     * @throws RoomyxException if the file cannot be read or is no room log
     */
    public void check(RoomLog log, Consumer<Damage> findings) {
        try (LogSnapshot snapshot = log.snapshot()) {
            new LogAudit(log.path(), snapshot).check(findings);
        }
    }

    Clock clock() {
        return clock;
    }

    void note(String note) {
        notes.accept(note);
    }

    FileChannel openForWriting(Path file, OpenOption mode) throws IOException {
        return disk.open(file, mode);
    }
}

package dev.roomyx.eval;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The attempts at one case, by their steps. Each change is written to its file at once, so a killed evaluation loses no reply.
 *
 * <p>The file is {@code replies.json} in {@code ~/.roomyx/evals/<agents>/cases/<question>}. It holds {@code {version, steps}},
 * and each step has {@code {status, text, answer, usage}}.
 */
public final class CaseRecord {

    /** The name of the room's step. */
    public static final String ROOM = "room";

    /** The name under which the usage of rooms that had to be held again is kept. */
    public static final String FAILED_ROOMS = "failed rooms";

    private static final int VERSION = 1;

    private final Path folder;
    private final Map<String, CaseAttempt> attempts = new TreeMap<>();

    /** Reads the record in a case's folder, which need not exist. */
    CaseRecord(Path folder) {
        this.folder = folder;
        attempts.putAll(Objects.requireNonNullElse(
                JsonFile.read(file(), "evaluation record", CaseRecord::attemptsIn), Map.of()));
    }

    private static Map<String, CaseAttempt> attemptsIn(JsonObject json) {
        JsonObject steps = JsonFile.requireVersion(json, "version", VERSION).object("steps");
        return steps.keys().stream()
                .collect(Collectors.toMap(step -> step, step -> CaseAttempt.fromJson(steps.object(step))));
    }

    private Path file() {
        return folder.resolve("replies.json");
    }

    /** Returns where the log of the case's room is, once that has been started. */
    public Path roomLog() {
        return folder.resolve("room/room.jsonl");
    }

    /** Deletes the case's room, so that it is held anew, and keeps what it has used. */
    synchronized void discardRoom() {
        Path room = FileNames.directoryOf(roomLog());
        if (Files.exists(room)) {
            FileNames.deleteTree(room);
        }
        attempts.put(FAILED_ROOMS, get(FAILED_ROOMS).plus(get(ROOM).usage()));
        put(ROOM, CaseAttempt.NONE);
    }

    public synchronized CaseAttempt get(String step) {
        return attempts.getOrDefault(step, CaseAttempt.NONE);
    }

    synchronized void put(String step, CaseAttempt attempt) {
        attempts.put(step, attempt);
        JsonObject json = new JsonObject().put("version", VERSION).put("steps", JsonObject.copyOf(attempts));
        AtomicFile.at(file()).ownerOnly().disposable().write(Json.pretty(json) + "\n");
    }
}

package dev.roomyx.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.process.FilePermissions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The content of a project's {@code history.jsonl}. Get it from {@link RegistryService#history}.
 *
 * @param rooms the closed rooms, newest first
 * @param skippedLines how many lines could not be read
 */
public record History(List<ClosedRoom> rooms, long skippedLines) {

    static History read(Path file) {
        Map<String, ClosedRoom> byId = new LinkedHashMap<>();
        long skipped = 0;
        for (String line : text(file).lines().filter(line -> !line.isBlank()).toList()) {
            try {
                ClosedRoom room = ClosedRoom.fromJson(Json.parseObject(UTF_8.encode(line)));
                byId.put(room.id(), room);
            } catch (InvalidJsonException e) {
                skipped++;
            }
        }
        return new History(
                byId.values().stream()
                        .sorted(Comparator.comparing(ClosedRoom::closedAt).reversed())
                        .toList(),
                skipped);
    }

    /** Adds a line. The caller holds the registry's lock. */
    static void append(Path file, ClosedRoom room) {
        String line = Json.compact(new JsonObject().put("type", "room").putAll(room)) + "\n";
        String before = text(file);
        if (!before.isEmpty() && !before.endsWith("\n")) {
            // An earlier write was cut short, and must not spoil this line too.
            line = "\n" + line;
        }
        try {
            Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            if (before.isEmpty()) {
                FilePermissions.inheritPrivacy(file);
            }
        } catch (IOException e) {
            throw RoomyxException.cannot("append to", file, e);
        }
    }

    /** Removes the lines that name one of these logs, even those that were cut short. The caller holds the registry's lock. */
    static void remove(Path file, Set<Path> logs) {
        List<String> lines = text(file).lines().toList();
        List<String> kept = lines.stream()
                .filter(line -> logs.stream().noneMatch(log -> names(line, log)))
                .toList();
        if (kept.size() < lines.size()) {
            AtomicFile.at(FileNames.real(file))
                    .write(kept.stream().map(line -> line + "\n").collect(Collectors.joining()));
        }
    }

    private static boolean names(String line, Path log) {
        try {
            return log.equals(Path.of(Json.parseObject(line).string("logPath")));
        } catch (InvalidJsonException | InvalidPathException unreadable) {
            return line.contains(Json.compact(log.toString()));
        }
    }

    private static String text(Path file) {
        try {
            return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException e) {
            throw RoomyxException.cannot("read", file, e);
        }
    }
}

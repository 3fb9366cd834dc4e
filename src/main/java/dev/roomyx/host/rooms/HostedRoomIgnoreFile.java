package dev.roomyx.host.rooms;

import dev.roomyx.install.GitIgnore;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps the files of hosted rooms out of {@code git status}, with a {@code .gitignore} inside {@code .roomyx} that
 * ignores itself too. It names each room, so the logs of the user's own rooms stay visible.
 */
final class HostedRoomIgnoreFile {
    private static final String HEADER = "# Written by roomyx host, for the rooms that its agents hold here.";
    private static final int LIMIT_MIB = 16;

    /** Where the file may go, in order of preference. A file that the user has written is never edited. */
    private static final List<String> FOLDERS = List.of(".roomyx", ".roomyx/rooms");

    private HostedRoomIgnoreFile() {}

    /** Has git ignore a room's log, its report and the state that serving it leaves. Call it before they are written. */
    static void add(HostedRoom room) {
        for (String folder : FOLDERS) {
            Path file = Path.of(room.directory(), folder, ".gitignore");
            String text = Files.exists(file) ? Utf8.read(file, LIMIT_MIB) : HEADER;
            if (text.startsWith(HEADER)) {
                Set<String> lines = new LinkedHashSet<>(text.lines().toList());
                lines.add("/.gitignore");
                GitIgnore.PATTERNS.forEach(pattern -> lines.add(relativeTo(folder, pattern)));
                lines.add(relativeTo(folder, ".roomyx/rooms/logs/" + room.id() + "*"));
                AtomicFile.at(file).write(String.join("\n", lines) + "\n");
                return;
            }
        }
    }

    /** Git reads a pattern from the folder of its file. */
    private static String relativeTo(String folder, String pattern) {
        if (pattern.startsWith(folder + "/")) {
            return pattern.substring(folder.length());
        }
        return pattern.replace(".roomyx/**/", "");
    }
}

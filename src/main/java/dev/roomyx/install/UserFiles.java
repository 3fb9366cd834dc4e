package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.storage.AtomicFile;
import dev.roomyx.storage.FileNames;
import dev.roomyx.storage.FileStamp;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;

/** Changes files that belong to the user, on their terms. */
final class UserFiles {
    private static final int LIMIT_BYTES = 16 << 20;

    private UserFiles() {}

    /** The text exactly as it is, with its byte order mark and line ends; empty if there is no such file. */
    static String read(Path file) {
        try {
            if (!Files.exists(file)) {
                return "";
            }
            if (FileStamp.of(file).size() > LIMIT_BYTES) {
                throw new RoomyxException(file + " is larger than the limit of 16 MiB, and was left as it is.");
            }
            String text = Files.readString(file);
            if (text.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            return text;
        } catch (CharacterCodingException e) {
            throw new RoomyxException(
                    file + " is not UTF-8 text, and was left as it is. Save it as UTF-8 and try again.", e);
        } catch (IOException e) {
            throw RoomyxException.cannot("read", file, e);
        }
    }

    /** Replaces a file atomically. A symlink stays one, and what it points to is replaced. */
    static void replace(Path file, String text) {
        if (Files.isSymbolicLink(file) && !Files.exists(file)) {
            throw new RoomyxException(file + " is a symlink to nothing, and was left as it is.");
        }
        requireWritable(file);
        AtomicFile.at(FileNames.real(file)).write(text);
    }

    /** Renaming over a read-only file would succeed, and so would anything that root does. Neither is what its owner meant. */
    static void requireWritable(Path file) {
        Path directory = FileNames.directoryOf(FileNames.real(file));
        while (!Files.exists(directory)) {
            directory = FileNames.directoryOf(directory);
        }
        for (Path path : List.of(file, directory)) {
            try {
                if (Files.exists(path)
                        && !Files.getPosixFilePermissions(path).contains(PosixFilePermission.OWNER_WRITE)) {
                    throw new RoomyxException(path + " is read-only, and was left as it is.");
                }
            } catch (IOException e) {
                throw RoomyxException.cannot("write", file, e);
            }
        }
    }

    /** Adds lines after a blank one, with the line ends that the text has. */
    static String withParagraph(String text, List<String> lines) {
        String newline = newlineOf(text);
        String gap = text.isEmpty() ? "" : text.endsWith("\n") ? newline : newline + newline;
        return text + gap + String.join(newline, lines) + newline;
    }

    static String newlineOf(String text) {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** The text for a parser, with every character at its old offset. */
    static String withoutByteOrderMark(String text) {
        return text.startsWith("\uFEFF") ? " " + text.substring(1) : text;
    }
}

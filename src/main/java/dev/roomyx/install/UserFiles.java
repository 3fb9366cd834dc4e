package dev.roomyx.install;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.FileStamp;
import dev.roomyx.platform.process.FilePermissions;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads and changes files that the user owns, and keeps their line ends, byte order marks and symbolic links. A
 * read-only file is not changed.
 */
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
        replacementOf(file).write(text);
    }

    /** Starts a write that {@link #replace replaces} a file, for a caller that has options to add. */
    static AtomicFile replacementOf(Path file) {
        if (Files.isSymbolicLink(file) && !Files.exists(file)) {
            throw new RoomyxException(file + " is a symlink to nothing, and was left as it is.");
        }
        requireWritable(file);
        return AtomicFile.at(FileNames.real(file));
    }

    /**
     * Throws if the file, or the nearest directory above it that exists, is marked read-only. The permission bits are
     * checked here, because renaming over a read-only file would succeed, and so would any write by root.
     */
    static void requireWritable(Path file) {
        Path directory = FileNames.directoryOf(FileNames.real(file));
        while (!Files.exists(directory)) {
            directory = FileNames.directoryOf(directory);
        }
        for (Path path : List.of(file, directory)) {
            try {
                if (Files.exists(path) && FilePermissions.isReadOnly(path)) {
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
        String paragraph = String.join(newline, lines) + newline;
        if (text.isEmpty()) {
            return paragraph;
        }
        String gap = text.endsWith("\n") ? newline : newline + newline;
        return text + gap + paragraph;
    }

    static String newlineOf(String text) {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** Replaces a byte order mark with a space, so that a parser accepts the text and every offset stays the same. */
    static String withoutByteOrderMark(String text) {
        return text.startsWith("\uFEFF") ? " " + text.substring(1) : text;
    }
}

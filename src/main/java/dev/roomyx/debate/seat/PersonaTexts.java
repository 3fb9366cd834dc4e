package dev.roomyx.debate.seat;

import dev.roomyx.install.PersonaLibrary;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the text of a persona that a user names by its file, or by its name in the library. */
public final class PersonaTexts {
    private static final int LIMIT_MIB = 1;

    private PersonaTexts() {}

    /**
     * Reads the file of that name in {@code directory} if there is one, and otherwise asks the library.
     *
     * @throws RoomyxException if there is no such persona, or its file is too large
     */
    public static String read(String nameOrFile, Path directory, PersonaLibrary library) {
        Path file = directory.resolve(nameOrFile).normalize();
        return SecretScanner.mask(
                Files.isRegularFile(file)
                        ? Utf8.read(file, LIMIT_MIB)
                        : library.find(nameOrFile).text().get());
    }
}

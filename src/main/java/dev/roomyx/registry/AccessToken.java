package dev.roomyx.registry;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.SharedLock;
import dev.roomyx.text.RandomTokens;
import dev.roomyx.text.Utf8;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The bearer token of a project's servers: {@code ROOMYX_TOKEN} if set, else an owner-only file beside the registry. */
public final class AccessToken {
    /** The name of the environment variable that overrides the file. */
    public static final String VARIABLE = "ROOMYX_TOKEN";

    private final Path file;
    private final @Nullable String given;

    /**
     * Creates the token source of a project. It reads no file yet.
     *
     * @param registry the project's registry file
     * @param given the value of {@code ROOMYX_TOKEN}; {@code null} or blank if it is not set
     */
    public AccessToken(Path registry, @Nullable String given) {
        this.file = registry.resolveSibling("token");
        this.given = given == null || given.isBlank() ? null : given;
    }

    /** Returns the file that holds the token unless the environment gives one. It need not exist. */
    public Path file() {
        return file;
    }

    /**
     * Returns the token for a client to send, or {@code null} if there is none.
     *
     * @throws RoomyxException if it is not one word of printable ASCII
     */
    public @Nullable String find() {
        if (given != null) {
            return checked(given, VARIABLE);
        }
        return Files.isReadable(file) ? checked(Utf8.read(file, 1), file.toString()) : null;
    }

    /**
     * Returns the token for a server to demand. If there is none, it writes a random one to the file.
     *
     * @throws RoomyxException if it is not one word of printable ASCII, or the file cannot be read or written
     */
    public String findOrCreate() {
        if (given != null) {
            return checked(given, VARIABLE);
        }
        try (SharedLock lock = SharedLock.acquireCreatingDirectories(file)) {
            if (!Files.exists(file)) {
                AtomicFile.at(file).ownerOnly().write(RandomTokens.token() + "\n");
            }
            return checked(Utf8.read(file, 1), file.toString());
        }
    }

    private static String checked(String text, String source) {
        String token = text.strip();
        if (!token.matches("[!-~]+")) {
            throw new RoomyxException("The token in " + source + " must be one word of printable ASCII.");
        }
        return token;
    }
}

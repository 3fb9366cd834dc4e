package dev.roomyx.platform.files;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.process.PortableFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a small JSON file that may not exist yet. */
public final class JsonFile {

    private JsonFile() {}

    /**
     * Reads and converts the file, or returns {@code null} if there is none.
     *
     * @param noun what an error calls the file, such as {@code registry}
     */
    public static <T> @Nullable T read(Path file, String noun, Function<JsonObject, T> convert) {
        try {
            if (!Files.exists(file)) {
                return null;
            }
            byte[] content = PortableFiles.retryWhileBusy(() -> Files.readAllBytes(file));
            return convert.apply(Json.parseObject(ByteBuffer.wrap(content)));
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            throw RoomyxException.cannot("read the " + noun, file, e);
        } catch (InvalidJsonException e) {
            throw unreadable(file, noun, e);
        }
    }

    /** Converts a file's text that was read from elsewhere, with the errors of {@link #read}. */
    public static <T> T parse(String text, Path file, String noun, Function<JsonObject, T> convert) {
        try {
            return convert.apply(Json.parseObject(text));
        } catch (InvalidJsonException e) {
            throw unreadable(file, noun, e);
        }
    }

    private static RoomyxException unreadable(Path file, String noun, InvalidJsonException cause) {
        return new RoomyxException(
                "The " + noun + " " + file + " is unreadable: " + cause.getMessage()
                        + ". It was left as it is; mend it or move it away.",
                cause);
    }

    /** Refuses a format that this release does not know, rather than misread it. */
    public static JsonObject requireVersion(JsonObject json, String key, int version) {
        if (json.integer(key, 0) != version) {
            throw new InvalidJsonException(
                    "\"" + key + "\" is " + json.get(key) + ", and this release reads " + version);
        }
        return json;
    }
}

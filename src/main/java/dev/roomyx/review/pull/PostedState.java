package dev.roomyx.review.pull;

import static java.util.Objects.requireNonNull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.review.memory.RememberedFinding;
import dev.roomyx.review.memory.ReviewMemory;
import dev.roomyx.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What roomyx keeps in a hidden line at the start of each review that it posts, since a CI machine keeps nothing.
 *
 * @param head the commit that was reviewed
 * @param memory that of the last finished review, or {@code null}
 * @param posted the findings that have been posted and not marked as fixed, under the ids that their comments show
 */
record PostedState(String head, @Nullable ReviewMemory memory, List<RememberedFinding> posted) {
    static final PostedState NONE = new PostedState("", null, List.of());

    private static final int VERSION = 1;

    /** A body may have 65,536 characters, and the rest is for what people read. */
    private static final int MAX_CHARS = 40_000;

    private static final int UNPACKED_LIMIT_MIB = 8;
    private static final Pattern LINE = Pattern.compile("<!-- roomyx:review ([A-Za-z0-9+/=]++) -->");

    /** Reads the state at the start of a body, or returns {@code null} if it has none that this release can read. */
    static @Nullable PostedState in(String body) {
        Matcher line = LINE.matcher(body);
        if (!line.lookingAt()) {
            return null;
        }
        try (InputStream unpacked = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(line.group(1))))) {
            JsonObject json = JsonFile.requireVersion(
                    Json.parseObject(Utf8.read(unpacked, "The memory", UNPACKED_LIMIT_MIB)), "version", VERSION);
            return new PostedState(
                    json.string("head"),
                    json.has("memory") ? ReviewMemory.fromJson(json.object("memory")) : null,
                    json.list("posted", RememberedFinding::fromJson));
        } catch (IOException | IllegalArgumentException | RoomyxException edited) {
            return null;
        }
    }

    /** Returns whether {@link #toLine} keeps the memory. */
    boolean hasRoomForMemory() {
        return requireNonNull(in(toLine())).memory() != null;
    }

    /** Returns the hidden line. If that would be too long, the memory goes first, which only costs a new reading, and then the oldest findings. */
    String toLine() {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream packer = new DeflaterOutputStream(packed)) {
            packer.write(Json.toBytes(new JsonObject()
                    .put("version", VERSION)
                    .put("head", head)
                    .put("memory", memory)
                    .put("posted", posted)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String text = Base64.getEncoder().encodeToString(packed.toByteArray());
        if (text.length() <= MAX_CHARS) {
            return "<!-- roomyx:review " + text + " -->";
        }
        return new PostedState(head, null, memory != null ? posted : posted.subList(1, posted.size())).toLine();
    }
}

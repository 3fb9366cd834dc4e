package dev.roomyx.log;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileStamp;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link LogIndex} in {@code <log>.idx}, so that a new process need not read a large log. It is only a cache:
 * one that is missing, damaged, of another format or cannot be written costs time and nothing else.
 */
final class IndexFile {

    private static final int FORMAT = 0x52584932;
    private static final long SMALL_LOG_BYTES = 16 << 10;
    private static final long WORTH_SAVING_BYTES = 4 << 10;

    private IndexFile() {}

    /**
     * Returns the stored index, or {@code null} if there is no usable one. The caller checks that it matches the log.
     */
    static @Nullable LogIndex load(Path log, long logSize) {
        if (logSize < SMALL_LOG_BYTES) {
            return null;
        }
        try {
            byte[] bytes = Files.readAllBytes(SidecarFile.INDEX.of(log));
            ByteBuffer in = ByteBuffer.wrap(bytes);
            boolean intact = bytes.length > 2 * Integer.BYTES
                    && in.getInt() == FORMAT
                    && in.getInt(bytes.length - Integer.BYTES) == checksum(bytes, bytes.length - Integer.BYTES);
            return intact ? decode(in) : null;
        } catch (IOException e) {
            return null;
        }
    }

    /** Saves the index if the next process would otherwise have to read {@code bytesRead} again, and that is much. */
    static void save(Path log, LogIndex index, long bytesRead) {
        if (index.length < SMALL_LOG_BYTES || bytesRead < WORTH_SAVING_BYTES) {
            return;
        }
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.writeInt(FORMAT);
            encode(index, out);
            out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
            AtomicFile.at(SidecarFile.INDEX.of(log))
                    .asPrivateAs(log)
                    .disposable()
                    .write(bytes.toByteArray());
        } catch (IOException | RoomyxException e) {
            // The next reader folds the log again.
        }
    }

    private static void encode(LogIndex index, DataOutputStream out) throws IOException {
        List<JsonObject> speakers = new ArrayList<>();
        for (Map.Entry<String, Speaker> entry : index.speakers.entrySet()) {
            Speaker speaker = entry.getValue();
            speakers.add(new JsonObject()
                    .put("from", entry.getKey())
                    .put("start", speaker.start())
                    .put("end", speaker.end())
                    .put("seq", speaker.highestSeq())
                    .put("seen", speaker.seen()));
        }
        JsonObject commands = new JsonObject();
        index.commandSeqs.forEach(commands::put);
        byte[] json = Json.toBytes(new JsonObject()
                .put("first", index.firstState)
                .put("state", index.state)
                .put("speakers", speakers)
                .put("commands", commands)
                .put("damage", index.damage)
                .put("inRun", index.inOrderedRange)
                .put("endsInLineFeed", index.endsInLineFeed));
        out.writeInt(json.length);
        out.write(json);
        writeLongs(out, index.messagesStart, index.stamp.identity(), index.stamp.size(), index.stamp.modifiedNanos());
        writeLongs(
                out,
                index.fingerprint,
                index.length,
                index.lines,
                index.messages,
                index.previousSeq,
                index.rulesChangedAt);
        out.writeInt(index.ranges.size());
        for (LogIndex.OrderedRange range : index.ranges) {
            writeLongs(out, range.start(), range.end(), range.highestSeq());
        }
        out.writeInt(index.keys.size());
        for (LogIndex.KeyLocation key : index.keys) {
            writeLongs(out, key.hash(), key.ordinal(), key.offset());
        }
    }

    private static LogIndex decode(ByteBuffer in) {
        byte[] text = new byte[in.getInt()];
        in.get(text);
        JsonObject json = Json.parseObject(ByteBuffer.wrap(text));
        LogIndex index = new LogIndex(
                RoomState.fromJson(json.object("first")),
                in.getLong(),
                new FileStamp((int) in.getLong(), in.getLong(), in.getLong()));
        index.fingerprint = in.getLong();
        index.length = in.getLong();
        index.lines = in.getLong();
        index.messages = in.getLong();
        index.previousSeq = in.getLong();
        index.rulesChangedAt = in.getLong();
        for (int left = in.getInt(); left > 0; left--) {
            index.ranges.add(new LogIndex.OrderedRange(in.getLong(), in.getLong(), in.getLong()));
        }
        for (int left = in.getInt(); left > 0; left--) {
            index.keys.add(new LogIndex.KeyLocation((int) in.getLong(), in.getLong(), in.getLong()));
        }
        index.state = RoomState.fromJson(json.object("state"));
        index.inOrderedRange = json.isTrue("inRun");
        index.endsInLineFeed = json.isTrue("endsInLineFeed");
        index.damage.addAll(json.list("damage", Damage::fromJson));
        for (JsonObject speaker : json.list("speakers", JsonObject::toJson)) {
            index.speakers.put(
                    speaker.string("from"),
                    new Speaker(
                            speaker.integer("start", 0),
                            speaker.integer("end", 0),
                            speaker.integer("seq", 0),
                            speaker.optionalInteger("seen", 0)));
        }
        JsonObject commands = json.object("commands");
        for (String id : commands.keys()) {
            index.commandSeqs.put(id, commands.integer(id, 1));
        }
        return index;
    }

    private static void writeLongs(DataOutputStream out, long... values) throws IOException {
        for (long value : values) {
            out.writeLong(value);
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }
}

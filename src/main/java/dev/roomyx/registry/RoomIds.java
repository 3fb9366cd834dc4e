package dev.roomyx.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.platform.files.FileNames;
import dev.roomyx.text.Sha256;
import java.math.BigInteger;
import java.nio.file.Path;

/** Gives a room the id that it keeps, however often it is run or served. */
public final class RoomIds {
    private static final int LENGTH = 6;
    private static final int RADIX = 36;

    private RoomIds() {}

    /** Returns the id of the room with this log. A room that an earlier release convened keeps the one that it was given then. */
    public static String of(Path log, ConvenedRooms convened) {
        String derived = derivedFrom(log);
        ConvenedRoom room = convened.find(derived) == null ? convened.findByLog(log) : null;
        return room == null ? derived : room.id();
    }

    /** Returns the id that follows from the real path of a log, such as {@code r-k3x9ab}. It needs no record, so every log has one. */
    public static String derivedFrom(Path log) {
        String digits = new BigInteger(Sha256.hex(FileNames.real(log).toString().getBytes(UTF_8)), 16).toString(RADIX);
        return "r-" + digits.substring(digits.length() - LENGTH);
    }
}

package dev.roomyx.debate.outside;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.files.JsonFile;
import dev.roomyx.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one outside seat, in the folder {@code <log>.turns}. The run posts a turn, the occupant hands in a reply, and
 * the run leaves a receipt. Files are used and not the room's server, because an agent's sandbox often allows no connection.
 *
 * <p>Each file is written whole and by one side only, so no lock is needed. A receipt is written before its turn is closed.
 */
public final class SeatMailbox {
    private static final int SEAT_DIGEST_CHARS = 16;
    private static final String REPLY_SUFFIX = ".reply";

    private final Path folder;

    /** Refers to the seat's files, and touches none. */
    public SeatMailbox(Path log, String seat) {

        // A seat's id may hold any character.
        this.folder = SidecarFile.TURNS
                .of(log)
                .resolve(Sha256.hex(seat.getBytes(UTF_8)).substring(0, SEAT_DIGEST_CHARS));
    }

    /** Removes what earlier runs of the room have left, for all its seats. Only the room's dispatcher may call it. */
    public static void clearAll(Path log) {
        Path turns = SidecarFile.TURNS.of(log);
        if (Files.exists(turns)) {
            FileNames.deleteTree(turns);
        }
    }

    /** Posts the seat's turn. */
    public void open(OpenTurn turn) {
        write(turnFile(), turn);
    }

    /** Returns the turn that is posted, or {@code null} if there is none. One that a killed run has left is returned too. */
    public @Nullable OpenTurn openTurn() {
        return JsonFile.read(turnFile(), "turn", OpenTurn::fromJson);
    }

    /** Takes the turn back, whether it was answered or not. */
    public void close() {
        FileNames.delete(turnFile());
    }

    /** Leaves a reply for the run. */
    public void handIn(OutsideReply reply) {
        write(replyFile(reply), reply);
    }

    /** Removes a reply, if the run has not done so. */
    public void takeBack(OutsideReply reply) {
        FileNames.delete(replyFile(reply));
    }

    /** Returns the replies that wait for a receipt. */
    public List<OutsideReply> replies() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(REPLY_SUFFIX))
                    .flatMap(file -> Stream.ofNullable(JsonFile.read(file, "reply", OutsideReply::fromJson)))
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw RoomyxException.cannot("read", folder, e);
        }
    }

    /** Replaces a reply with its receipt, which stays until the room's next run. */
    public void acknowledge(OutsideReply reply, ReplyReceipt receipt) {
        write(receiptFile(reply), receipt);
        takeBack(reply);
    }

    /** Returns the receipt for this reply, or {@code null} if the run has given none. */
    public @Nullable ReplyReceipt receiptFor(OutsideReply reply) {
        return JsonFile.read(receiptFile(reply), "receipt", ReplyReceipt::fromJson);
    }

    /** Notes that the occupant has missed a turn, and should not be waited for. */
    public void markAway() {
        write(awayFile(), new JsonObject());
    }

    /** Notes that the occupant has given a sign of life. */
    public void markPresent() {
        FileNames.delete(awayFile());
    }

    /** Whether the occupant has missed a turn, and given no sign of life since. */
    public boolean isAway() {
        return Files.exists(awayFile());
    }

    private Path turnFile() {
        return folder.resolve("turn.json");
    }

    private Path awayFile() {
        return folder.resolve("away");
    }

    private Path replyFile(OutsideReply reply) {
        return folder.resolve(reply.digest() + REPLY_SUFFIX);
    }

    private Path receiptFile(OutsideReply reply) {
        return folder.resolve(reply.digest() + ".receipt");
    }

    private void write(Path file, ToJson content) {
        AtomicFile.at(file).ownerOnly().disposable().write(Json.toBytes(content));
    }
}

package dev.roomyx.room;

import dev.roomyx.log.Draft;
import dev.roomyx.log.Receipt;
import dev.roomyx.log.RoomLog;
import dev.roomyx.writer.AttachedWriter;
import java.util.List;

/**
 * A dispatcher's hold on a room. While it is open the dispatcher is the log's only writer, and every owner command is
 * put to it, also one that was queued earlier or written straight to the queue's file.
 */
public final class Attachment implements AutoCloseable {
    private final AttachedWriter writer;

    Attachment(AttachedWriter writer) {
        this.writer = writer;
    }

    /** The log that the dispatcher writes. */
    public RoomLog log() {
        return writer.log();
    }

    /** Appends the drafts with consecutive seqs, or none of them. */
    public List<Receipt> append(List<Draft> drafts) {
        return writer.append(drafts);
    }

    /** Puts every queued command to the dispatcher now. A refusal is noted in the log, since its sender has left. */
    public void drain() {
        writer.handleQueuedCommands();
    }

    /**
     * Takes the commands that are queued. If the log then still ends at {@code lastSeq}, appends {@code last} and closes, so that no
     * command can slip in between a dispatcher's last look and its last word. Returns whether it did.
     */
    public boolean closeIfStillAt(long lastSeq, List<Draft> last) {
        return writer.closeIfStillAt(lastSeq, log -> last);
    }

    /** Gives the log up. Commands are queued again from then on. */
    @Override
    public void close() {
        writer.close();
    }
}

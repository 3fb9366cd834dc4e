package dev.roomyx.run;

import dev.roomyx.debate.outside.OpenTurn;
import dev.roomyx.debate.outside.OutsideReply;
import dev.roomyx.debate.outside.ReplyReceipt;
import dev.roomyx.debate.outside.SeatMailbox;
import dev.roomyx.debate.seat.SeatSettings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Roster;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.query.SeatStatus;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.Room;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Plays an outside seat of a run that any process holds: fetches its turns, and hands in its replies. */
public final class OutsideSeatClient {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final Duration RECEIPT_PATIENCE = Duration.ofSeconds(20);

    private final Room room;
    private final String seat;
    private final SeatMailbox mailbox;

    /**
     * Takes the seat of this participant.
     *
     * @throws RoomyxException if the room has no such participant, or its run has given the seat to an agent
     */
    public OutsideSeatClient(Room room, String seat) {
        this.room = room;
        Roster roster = room.log().state().roster();
        this.seat = roster.require(seat).id();
        this.mailbox = new SeatMailbox(room.log().path(), this.seat);
        for (SeatStatus status : room.status().seats()) {
            if (status.id().equals(this.seat) && !status.agent().equals(SeatSettings.OUTSIDE)) {
                throw new RoomyxException("The seat " + this.seat + " is played by " + status.agent()
                        + ". A run leaves a seat to you with --seat " + this.seat + "=outside.");
            }
        }
    }

    /**
     * Waits for the seat's turn, and returns it. Asking again returns the same turn until it is answered. If the time is up or
     * the run has ended, it returns the room's state, with {@code ended} to say which.
     */
    public JsonObject next(Duration timeout) {
        Poller poller = new Poller(timeout, POLL_INTERVAL);
        mailbox.markPresent();
        long seqChecked = -1;
        while (true) {
            OpenTurn turn = dueTurn();
            if (turn != null) {
                return turn.toJson();
            }
            boolean ended = false;
            if (!room.log().hasDispatcher() && lastSeq() != seqChecked) {
                seqChecked = lastSeq();
                ended = LastRun.hasEnded(room.log());
            }
            if (ended || room.isReleased() || !poller.pause()) {
                return new JsonObject()
                        .putNullable("turn", null)
                        .put("ended", ended)
                        .putAll(room.status());
            }
        }
    }

    private long lastSeq() {
        try (LogSnapshot log = room.log().snapshot()) {
            return log.lastSeq();
        }
    }

    private @Nullable OpenTurn dueTurn() {
        OpenTurn turn = mailbox.openTurn();
        return turn != null && room.log().hasDispatcher() ? turn : null;
    }

    /**
     * Hands in a reply, and returns once the run has accepted it. Sending an accepted reply again changes nothing.
     *
     * @throws RoomyxException if the reply is faulty, after which the turn stays open, or if the turn is not open
     */
    public JsonObject reply(String turn, String text) {
        mailbox.markPresent();
        OutsideReply reply = new OutsideReply(turn, text);
        ReplyReceipt earlier = mailbox.receiptFor(reply);
        ReplyReceipt receipt = earlier != null ? earlier : deliver(reply);
        if (receipt.fault() != null) {
            throw new RoomyxException("The reply was refused, because " + receipt.fault()
                    + ". Nothing of it was kept. Send it again whole.");
        }
        return new JsonObject().put("turn", turn).put("accepted", true).put("repeated", earlier != null);
    }

    private ReplyReceipt deliver(OutsideReply reply) {
        if (!isOpen(reply.turn())) {
            throw notOpen(reply.turn());
        }
        mailbox.handIn(reply);
        Poller poller = new Poller(RECEIPT_PATIENCE, POLL_INTERVAL);
        do {
            // In this order, a receipt that is written just before the turn closes cannot be missed.
            boolean open = isOpen(reply.turn());
            ReplyReceipt receipt = mailbox.receiptFor(reply);
            if (receipt != null && (receipt.fault() != null || !open)) {
                // Waiting for an answered turn to close keeps the next call from being given it again.
                return receipt;
            }
            if (!open) {
                mailbox.takeBack(reply);
                throw notOpen(reply.turn());
            }
        } while (poller.pause());
        throw new RoomyxException("The run has not taken the reply yet. Send it again, which is safe.");
    }

    private boolean isOpen(String turn) {
        OpenTurn due = dueTurn();
        return due != null && due.id().equals(turn);
    }

    private RoomyxException notOpen(String turn) {
        OpenTurn due = dueTurn();
        String now = due != null ? "The turn that is open is " + due.id() + "." : "No turn is open now.";
        if (!room.log().hasDispatcher()) {
            now = "The room is not running.";
        }
        return new RoomyxException("The turn \"" + SafeText.excerpt(turn, 60) + "\" of " + seat
                + " is stale or unknown: it may have been answered, or have run out of time. " + now);
    }
}

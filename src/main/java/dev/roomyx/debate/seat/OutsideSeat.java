package dev.roomyx.debate.seat;

import dev.roomyx.agent.Usage;
import dev.roomyx.debate.CallMeter;
import dev.roomyx.debate.DebateListener;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.Seat;
import dev.roomyx.debate.SeatReply;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.outside.OpenTurn;
import dev.roomyx.debate.outside.OutsideReply;
import dev.roomyx.debate.outside.ReplyReceipt;
import dev.roomyx.debate.outside.SeatMailbox;
import dev.roomyx.debate.reply.CheckedReply;
import dev.roomyx.debate.reply.ReplyReader;
import dev.roomyx.debate.reply.ReplyRules;
import dev.roomyx.debate.reply.SchemaDialect;
import dev.roomyx.debate.reply.SeatMessage;
import dev.roomyx.platform.process.Poller;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.RandomIds;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A seat that is played by a person, or by an agent that roomyx has not started. It posts each turn in a {@link SeatMailbox},
 * and waits for a valid reply. Once its occupant has missed a turn, it is absent at once until they give a sign of life.
 *
 * <p>Its turns are as sealed and blind as an agent's. Of an image in the context it is told only the name.
 */
final class OutsideSeat implements Seat {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private final SeatMailbox mailbox;
    private final String instructions;
    private final Duration timeout;

    OutsideSeat(SeatMailbox mailbox, String instructions, Duration timeout) {
        this.mailbox = mailbox;
        this.instructions = instructions;
        this.timeout = timeout;
    }

    @Override
    public String runtimeName() {
        return SeatSettings.OUTSIDE;
    }

    @Override
    public @Nullable String model() {
        return null;
    }

    @Override
    public SeatReply take(PreparedTurn turn, CallMeter meter, DebateListener listener) {
        if (mailbox.isAway()) {
            return absent("it ran out of time earlier, and has not asked for a turn since.");
        }
        OpenTurn posted = toOpenTurn(turn);
        mailbox.open(posted);
        try {
            Poller poller = new Poller(timeout, POLL_INTERVAL);
            do {
                List<SeatMessage> messages = firstValidReply(posted.id(), turn.rules());
                if (messages != null) {
                    return new SeatReply(messages, null, Usage.NONE, 0);
                }
            } while (poller.pause());
            mailbox.markAway();
            return absent("it gave no answer within " + Numbers.plain(timeout.toMillis() / 1000.0) + " s.");
        } finally {
            mailbox.close();
        }
    }

    private OpenTurn toOpenTurn(PreparedTurn turn) {
        TurnRequest request = turn.request();
        return new OpenTurn(
                RandomIds.random(request.phase() + "-" + request.round() + "-", 6),
                request.seat(),
                request.phase(),
                request.round(),
                turn.prompt().subjects(),
                instructions.strip() + "\n\n" + turn.prompt().render(Integer.MAX_VALUE),
                turn.rules().schema(SchemaDialect.PORTABLE),
                Instant.now().plus(timeout).truncatedTo(ChronoUnit.SECONDS).toString());
    }

    /** Gives each waiting reply to this turn a receipt, up to the first that is valid. Returns {@code null} if none is. */
    private @Nullable List<SeatMessage> firstValidReply(String turnId, ReplyRules rules) {
        for (OutsideReply reply : mailbox.replies()) {
            if (!reply.turn().equals(turnId)) {
                continue;
            }
            CheckedReply checked = ReplyReader.strict(rules).read(reply.text());
            mailbox.acknowledge(reply, new ReplyReceipt(checked.fault()));
            if (checked.fault() == null) {
                return checked.messages();
            }
        }
        return null;
    }

    /** The cause is not given as a time-out, since the room would then go on without a turn that is still posted. */
    private static SeatReply absent(String reason) {
        return SeatReply.notCalled(new SeatReply.Failure(SeatReply.Cause.OTHER, reason));
    }
}

package dev.roomyx.debate;

import dev.roomyx.agent.Usage;
import dev.roomyx.debate.reply.ReplyKind;
import dev.roomyx.debate.reply.SeatMessage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a seat made of a turn.
 *
 * @param messages its valid messages; none for a pass
 * @param failure why it said nothing, or less than it was asked for; {@code null} if it did as asked
 * @param calls how many times a model was called
 */
public record SeatReply(
        List<SeatMessage> messages, @Nullable Failure failure, Usage usage, long calls) {
    /** What a failure means for the seat's later turns. */
    public enum Cause {
        /** The seat used up its time. The room does not wait for it again until it has answered. */
        TIME_OUT,
        /** The seat has never worked, and will not until the user mends its settings. */
        SETUP,
        /** Anything else. The next turn may go well. */
        OTHER
    }

    /**
     * Why a turn failed.
     *
     * @param reason the real cause, in one line that may be written to the log
     */
    public record Failure(Cause cause, String reason) {}

    /** The reply of a seat that was not called. */
    public static SeatReply notCalled(Failure failure) {
        return new SeatReply(List.of(), failure, Usage.NONE, 0);
    }

    /** Whether the seat failed without one valid message. */
    public boolean isAbsence() {
        return failure != null && answers().isEmpty();
    }

    /** Returns the messages without the note of the look-ups, which answers nothing. */
    public List<SeatMessage> answers() {
        return messages.stream()
                .filter(message -> message.kind() != ReplyKind.LOOKUP)
                .toList();
    }

    /** Whether the turn failed, in whole or in part, for this cause. */
    public boolean failedBy(Cause cause) {
        return failure != null && failure.cause() == cause;
    }

    /** This reply and that to a further piece of the same turn, as one. It has failed if the later one has. */
    public SeatReply followedBy(SeatReply later) {
        return new SeatReply(
                Stream.concat(messages.stream(), later.messages.stream()).toList(),
                later.failure,
                usage.plus(later.usage),
                calls + later.calls);
    }
}

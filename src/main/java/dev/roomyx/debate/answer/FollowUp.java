package dev.roomyx.debate.answer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.log.Act;
import dev.roomyx.log.Change;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the seats have replied to something that the owner said.
 *
 * @param replies in the order of the log, each in full
 * @param absences the dispatcher's notes on the seats that gave none
 * @param absentSeats the ids of those seats
 * @param isComplete whether every seat that was spoken to has had its turn
 */
public record FollowUp(List<AnswerPoint> replies, List<String> absences, List<String> absentSeats, boolean isComplete) {
    /** Reads the replies to the owner's last {@code say}, or returns {@code null} if the log has none. */
    public static @Nullable FollowUp toLatest(LogSnapshot log) {
        Message say = latestSay(log);
        return say == null ? null : to(requireNonNull(say.command()).id(), log);
    }

    /** Returns the owner's last {@code say}, or {@code null} if the log has none. */
    public static @Nullable Message latestSay(LogSnapshot log) {
        Message latest = null;
        for (Message message : log.after(0)) {
            if (message.records(CommandKind.SAY)) {
                latest = message;
            }
        }
        return latest;
    }

    /** Reads the replies to the {@code say} with this command id. There are none while it is not recorded. */
    public static FollowUp to(String commandId, LogSnapshot log) {
        Long seq = log.seqOfCommand(commandId);
        if (seq == null) {
            return new FollowUp(List.of(), List.of(), List.of(), false);
        }
        String to = requireNonNull(log.find(seq)).marks().to();
        Set<String> awaited = new HashSet<>(to == null ? log.state().roster().ids() : List.of(to));
        List<AnswerPoint> replies = new ArrayList<>();
        List<String> absences = new ArrayList<>();
        List<String> absentSeats = new ArrayList<>();
        for (Message message : log.after(seq)) {
            if (message.change() instanceof Change.Newcomers later) {
                // A seat is not asked about what was said before it joined.
                later.people().forEach(person -> awaited.remove(person.id()));
            }
            Turn turn = message.turn();
            if (turn == null
                    || !turn.phase().equals(Turn.REPLY_PHASE)
                    || requireNonNullElse(message.seen(), 0L) < seq) {
                continue;
            }
            awaited.remove(turn.seat());
            if (turn.missed().contains(seq) && message.from().equals(Roster.DISPATCHER)) {
                absences.add(message.body());
                absentSeats.add(turn.seat());
            } else if (seq.equals(message.inReplyTo()) || message.asksTheOwner() || message.does(Act.WITHDRAW)) {
                String lead = message.does(Act.WITHDRAW) ? "I withdraw #" + message.inReplyTo() + ". " : "";
                replies.add(new AnswerPoint(lead + message.body(), message.seq(), message.from()));
            }
        }
        return new FollowUp(replies, absences, absentSeats, awaited.isEmpty());
    }
}

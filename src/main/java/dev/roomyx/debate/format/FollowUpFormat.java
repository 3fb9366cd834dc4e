package dev.roomyx.debate.format;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.TakenTurn;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Turn;
import java.util.List;

/** Has the seats answer what the owner has said to them, and nothing more. */
final class FollowUpFormat implements DebateFormat {
    @Override
    public NextStep next(DebateState debate, long maxRounds) {
        List<TurnRequest> due = debate.room().roster().ids().stream()
                .map(seat -> new TurnRequest(
                        seat, Math.max(1, debate.round()), Turn.REPLY_PHASE, remarksDueFor(seat, debate)))
                .filter(request -> !request.subjects().isEmpty())
                .toList();
        return due.isEmpty() ? new NextStep.Stop(StopReason.ANSWERED) : new NextStep.Ask(due, false);
    }

    /** A seat is asked about a remark once, whatever comes of it, and not about those from before it joined. */
    private static List<Long> remarksDueFor(String seat, DebateState debate) {
        long askedUpTo = debate.turnsOf(seat).stream()
                .filter(taken -> taken.turn().phase().equals(Turn.REPLY_PHASE))
                .mapToLong(TakenTurn::seen)
                .max()
                .orElse(requireNonNullElse(debate.introductionOf(seat), 0L));
        return debate.ownerRemarks().stream()
                .filter(remark -> remark.seq() > askedUpTo
                        && (remark.to() == null || remark.to().equals(seat)))
                .map(DebateState.OwnerRemark::seq)
                .toList();
    }

    @Override
    public TurnOutlook outlook(DebateState debate, long maxRounds) {
        if (!(next(debate, maxRounds) instanceof NextStep.Ask replies)) {
            return TurnOutlook.NONE;
        }
        long shownBytes = debate.verdict().candidates().size() * debate.usualPitchBytes();
        return TurnOutlook.of(List.of(TurnOutlook.Way.of(replies, request -> shownBytes, List.of())));
    }

    @Override
    public List<PreparedTurn> prepare(List<TurnRequest> requests, DebateState debate, LogSnapshot log) {
        return requests.stream().map(new AnswerPrompts(debate, log)::reply).toList();
    }
}

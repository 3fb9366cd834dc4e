package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.ExpectedTurn;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.PreparedTurn;
import dev.roomyx.debate.StopReason;
import dev.roomyx.debate.TakenTurn;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.debate.answer.AnswerChoice;
import dev.roomyx.debate.answer.AnswerOutcome;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Turn;
import dev.roomyx.verdict.Candidate;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets the owner take part in another format, and ends that with an answer. What the owner says is answered before the
 * next phase, a pause holds the format back, and an accept ends it.
 *
 * @param writesBrief whether one seat writes the brief before the run stops
 */
record AnsweringFormat(DebateFormat debateFormat, boolean writesBrief) implements DebateFormat {
    private static final DebateFormat REPLIES = new FollowUpFormat();
    private static final int BRIEF_WRITERS_ASKED = 2;

    @Override
    public NextStep next(DebateState debate, long maxRounds) {
        AnswerChoice choice = debate.choice();
        boolean accepted = choice.outcome() == AnswerOutcome.CHOSEN;
        NextStep step = accepted ? new NextStep.Stop(StopReason.ACCEPTED) : debateFormat.next(debate, maxRounds);
        StopReason settled = step instanceof NextStep.Stop stop ? stop.reason() : null;
        if (!finishesSealedPhase(step, debate) && REPLIES.next(debate, maxRounds) instanceof NextStep.Ask replies) {
            return new NextStep.Ask(replies.requests(), false, settled);
        }
        if (debate.isPaused() && !accepted) {
            return new NextStep.Wait();
        }
        TurnRequest brief = settled != null && writesBrief ? briefDue(debate, choice) : null;
        return brief == null ? step : new NextStep.Ask(List.of(brief), false, settled);
    }

    /** A reply would show a seat the pitches that the others handed in before the run was broken off. */
    private static boolean finishesSealedPhase(NextStep step, DebateState debate) {
        return step instanceof NextStep.Ask ask
                && ask.sealed()
                && ask.requests().get(0).round() == debate.round();
    }

    /** No brief is written for a room in which this run has had nothing to do. */
    private static @Nullable TurnRequest briefDue(DebateState debate, AnswerChoice choice) {
        Candidate candidate = choice.candidate();
        boolean untouched =
                debate.stopReason() != null || (debate.round() == 0 && choice.outcome() != AnswerOutcome.CHOSEN);
        if (candidate == null
                || untouched
                || !debate.answers().currentBriefOn(candidate).isEmpty()) {
            return null;
        }
        long since = Math.max(debate.answers().lastChange(), debate.answers().acceptedAt());
        List<TakenTurn> attempts = debate.room().roster().ids().stream()
                .flatMap(seat -> debate.turnsOf(seat).stream())
                .filter(taken -> taken.turn().phase().equals(Turn.BRIEF_PHASE) && taken.seen() >= since)
                .toList();
        if (attempts.size() >= BRIEF_WRITERS_ASKED || !attempts.stream().allMatch(TakenTurn::isAbsence)) {
            return null;
        }
        // The author comes last, since they would be the least frank about the risks.
        return debate.room().roster().ids().stream()
                .filter(seat -> !missedLatestTurn(debate, seat))
                .min(Comparator.comparing(candidate.from()::equals))
                .map(seat ->
                        new TurnRequest(seat, Math.max(1, debate.round()), Turn.BRIEF_PHASE, List.of(candidate.seq())))
                .orElse(null);
    }

    private static boolean missedLatestTurn(DebateState debate, String seat) {
        List<TakenTurn> turns = debate.turnsOf(seat);
        return !turns.isEmpty() && turns.get(turns.size() - 1).isAbsence();
    }

    @Override
    public TurnOutlook outlook(DebateState debate, long maxRounds) {
        boolean accepted = debate.choice().outcome() == AnswerOutcome.CHOSEN;
        TurnOutlook rest = accepted ? TurnOutlook.NONE : debateFormat.outlook(debate, maxRounds);
        long briefBytes = (1 + debate.room().roster().size()) * debate.usualPitchBytes();
        if (writesBrief && !rest.ways().isEmpty()) {
            rest = rest.thenLikely(List.of(new ExpectedTurn(null, briefBytes)));
        }
        if (!(next(debate, maxRounds) instanceof NextStep.Ask step)) {
            return rest;
        }
        return switch (step.requests().get(0).phase()) {
            case Turn.REPLY_PHASE -> REPLIES.outlook(debate, maxRounds).then(rest);
            case Turn.BRIEF_PHASE ->
                TurnOutlook.of(List.of(TurnOutlook.Way.of(step, request -> briefBytes, List.of())));
            default -> rest;
        };
    }

    @Override
    public List<PreparedTurn> prepare(List<TurnRequest> requests, DebateState debate, LogSnapshot log) {
        return switch (requests.get(0).phase()) {
            case Turn.REPLY_PHASE -> REPLIES.prepare(requests, debate, log);
            case Turn.BRIEF_PHASE ->
                requests.stream().map(new AnswerPrompts(debate, log)::brief).toList();
            default -> debateFormat.prepare(requests, debate, log);
        };
    }

    @Override
    public String seatTemplate() {
        return debateFormat.seatTemplate();
    }
}

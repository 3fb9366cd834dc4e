package dev.roomyx.debate.format;

import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.ExpectedTurn;
import dev.roomyx.debate.NextStep;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.TurnRequest;
import dev.roomyx.log.Turn;
import java.util.ArrayList;
import java.util.List;

/** Works out the {@link TurnOutlook} of a {@link MergeFormat}. Under a bound, checks give way to the merge, which is the answer. */
final class MergeOutlook {
    /** The usual size of one seat's check of one draft, as the merge is shown it. */
    private static final long CHECK_BYTES = 400;

    private final DebateState debate;
    private final long maxRounds;
    private final boolean votes;
    private final long draftBytes;
    private final long checkedDraftsBytes;
    private final ExpectedTurn merge;

    MergeOutlook(DebateState debate, long maxRounds, boolean votes) {
        int seats = debate.room().roster().size();
        long checksOfADraft = ScoringPanels.areUsedBy(seats) ? ScoringPanels.SIZE : seats;
        this.debate = debate;
        this.maxRounds = maxRounds;
        this.votes = votes;
        this.draftBytes = debate.usualPitchBytes();
        this.checkedDraftsBytes = checksOfADraft * draftBytes;
        this.merge = new ExpectedTurn(null, seats * (draftBytes + checksOfADraft * CHECK_BYTES));
    }

    TurnOutlook from(NextStep.Ask step) {
        TurnRequest first = step.requests().get(0);
        TurnOutlook upToMerge;
        if (first.phase().equals(RoundPhase.PITCH.word())) {
            List<ExpectedTurn> oneCheckAndMerge = List.of(new ExpectedTurn(null, checkedDraftsBytes), merge);
            upToMerge = TurnOutlook.of(List.of(TurnOutlook.Way.of(step, request -> 0, oneCheckAndMerge)))
                    .thenCertainly(ExpectedTurn.forEverySeat(debate, checkedDraftsBytes))
                    .thenCertainly(List.of(merge));
        } else if (first.phase().equals(RoundPhase.SCORE.word())) {
            upToMerge = TurnOutlook.of(waysToCheck(step)).thenCertainly(List.of(merge));
        } else if (first.phase().equals(Turn.MERGE_PHASE)) {
            upToMerge = TurnOutlook.of(List.of(merging(step)));
        } else {
            return withMending(
                    TurnOutlook.of(List.of(TurnOutlook.Way.of(step, request -> 2 * draftBytes, List.of()))),
                    first.round());
        }
        return votes ? withMending(upToMerge.thenCertainly(ballots()), first.round()) : upToMerge;
    }

    /** All the checks that are due, then those of ever fewer seats, and at last the merge without them. */
    private List<TurnOutlook.Way> waysToCheck(NextStep.Ask step) {
        List<TurnOutlook.Way> ways = new ArrayList<>();
        for (int seats = step.requests().size(); seats > 0; seats--) {
            NextStep.Ask checks = new NextStep.Ask(step.requests().subList(0, seats), false);
            ways.add(TurnOutlook.Way.of(checks, request -> request.subjects().size() * draftBytes, List.of(merge)));
        }
        if (new MergePlanner(debate, maxRounds, votes).mergeAtOnce() instanceof NextStep.Ask atOnce) {
            ways.add(merging(atOnce));
        }
        return ways;
    }

    private TurnOutlook.Way merging(NextStep.Ask step) {
        return TurnOutlook.Way.of(step, request -> merge.shownBytes(), List.of());
    }

    /** A merged text in which the vote finds a fault is merged and voted on once more, in the next round. */
    private TurnOutlook withMending(TurnOutlook upToVote, long round) {
        return round < maxRounds ? upToVote.thenPossibly(List.of(merge)).thenPossibly(ballots()) : upToVote;
    }

    private List<ExpectedTurn> ballots() {
        return ExpectedTurn.forEverySeat(debate, 2 * draftBytes);
    }
}

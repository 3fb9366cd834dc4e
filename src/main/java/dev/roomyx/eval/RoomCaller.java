package dev.roomyx.eval;

import dev.roomyx.debate.DebateListener;
import dev.roomyx.debate.ExpectedUsage;
import dev.roomyx.debate.SeatReply;
import dev.roomyx.debate.SharedBudget;
import dev.roomyx.debate.TurnOutcome;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.eval.suite.EvalCase;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Spending;
import dev.roomyx.log.Turn;
import dev.roomyx.run.ActiveRun;
import dev.roomyx.run.PreparedRun;
import dev.roomyx.run.RoomResult;
import dev.roomyx.run.RunChoices;
import dev.roomyx.run.RunLauncher;
import dev.roomyx.run.RunService;
import dev.roomyx.workspace.RoomService;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Asks the real room, through the run service. A room that was broken off goes on from its log. */
final class RoomCaller {

    private static final RunLauncher<PreparedRun> UNLISTED = new RunLauncher<>() {
        @Override
        public PreparedRun launch(PreparedRun run) {
            return run;
        }

        @Override
        public boolean listsItsRooms() {
            return false;
        }
    };

    private final RoomService rooms;
    private final RunService runs;
    private final RunChoices choices;
    private final EvalBudget budget;
    private final EvalStop stop;

    RoomCaller(RoomService rooms, RunService runs, RunChoices choices, EvalBudget budget, EvalStop stop) {
        this.rooms = rooms;
        this.runs = runs;
        this.choices = choices;
        this.budget = budget;
        this.stop = stop;
    }

    /** Stores the room's reply to a case, or its failure. The step stays open if the evaluation ends first. */
    void ask(EvalCase each, CaseRecord record) {
        if (record.get(CaseRecord.ROOM).status() != CaseAttempt.Status.OPEN) {
            record.discardRoom();
        }
        PreparedRun prepared = runs.start(each.room(choices).at(record.roomLog()), UNLISTED);
        Steps steps = new Steps();
        try (ActiveRun run = prepared.attach(steps)) {
            run.keepTo(steps);
            run.run(steps::isInterrupted);
        } catch (RoomyxException failure) {
            steps.lastFailure = String.valueOf(failure.getMessage());
            steps.hasFailed = true;
        } finally {
            budget.release(steps.held);
            rooms.release(prepared.room());
        }
        RoomLog log = prepared.room().log();
        Spending usage = RoomResult.of(log).usage();
        EvalCase.Reply reply = steps.hasFailed ? null : each.replyOf(log);
        if (steps.wasCut) {
            record.put(CaseRecord.ROOM, CaseAttempt.NONE.plus(usage));
        } else if (reply == null) {
            record.put(CaseRecord.ROOM, new CaseAttempt(CaseAttempt.Status.FAILED, steps.lastFailure, "", usage));
        } else if (hasLostATurn(log)) {
            record.put(
                    CaseRecord.ROOM,
                    new CaseAttempt(CaseAttempt.Status.PARTIAL, steps.lastFailure, reply.answer(), usage));
        } else {
            record.put(
                    CaseRecord.ROOM, new CaseAttempt(CaseAttempt.Status.ANSWERED, reply.text(), reply.answer(), usage));
        }
    }

    /** A seat whose replies came and could not be used is a weakness of the room, and no lost turn. */
    private static boolean hasLostATurn(RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            return StreamSupport.stream(snapshot.after(0).spliterator(), false)
                    .flatMap(message -> Stream.ofNullable(message.turn()))
                    .anyMatch(turn -> turn.outcome().equals(Turn.ABSENT)
                            && (turn.isIncomplete() || Objects.requireNonNullElse(turn.outputTokens(), 0L) == 0));
        }
    }

    /** Counts a room's turns against the evaluation's budget, and ends the room between two steps if that must be. */
    private final class Steps implements DebateListener, SharedBudget {

        private int held;
        private boolean wasCut;
        private boolean hasFailed;
        private String lastFailure = "Its log has the cause.";

        boolean isInterrupted() {
            wasCut |= stop.abandonsCalls();
            return wasCut;
        }

        /** Never has a room do less, since that room would not be the one to be measured. Whole steps are refused instead. */
        @Override
        public boolean tryClaim(ExpectedUsage total) {
            return true;
        }

        @Override
        public boolean allowsStep(int turns) {
            budget.release(held);
            wasCut |= stop.isRequested() || !budget.hold(turns);
            held = wasCut ? 0 : turns;
            return !wasCut;
        }

        @Override
        public void turnRecorded(TurnOutcome outcome) {
            SeatReply.Failure failure = outcome.reply().failure();
            if (failure != null) {
                lastFailure = outcome.request().seat() + ": " + failure.reason();
            }
            unusedTurnRecorded(outcome.mark(1));
            if (held > 0) {
                held--;
                budget.release(1);
            }
        }

        @Override
        public void unusedTurnRecorded(Turn turn) {
            budget.charge(Spending.NONE.plus(turn), 0);
        }
    }
}

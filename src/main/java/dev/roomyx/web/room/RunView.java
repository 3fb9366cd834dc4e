package dev.roomyx.web.room;

import dev.roomyx.run.RunState;
import java.util.List;

/**
 * What goes on in a room, and what the owner can do about that.
 *
 * @param headline such as {@code Round 2, score}
 * @param detail why the run has ended, as far as that still holds
 * @param isDriven whether one of roomyx's own runs has the room, which can be paused and stopped
 * @param steps the phases of a round, while one of them is under way
 * @param continueLabel the words of the button that lets the room go on, or nothing if it cannot or a notice has that button
 * @param pending the owner's commands that have had no effect yet
 */
record RunView(
        RunState state,
        String headline,
        String detail,
        boolean isDriven,
        boolean isPaused,
        List<Step> steps,
        String continueLabel,
        List<Seat> seats,
        String usage,
        List<String> absences,
        List<String> pending,
        List<RoomNotice> notices) {

    /**
     * One seat.
     *
     * @param doing such as {@code thinking}
     * @param since when its open turn began, or nothing
     * @param problem why its last call failed
     * @param sealedTitle that of the pitch which it has handed in, while others have not
     */
    record Seat(Author author, String agent, String doing, String since, String problem, String sealedTitle) {
        boolean isThinking() {
            return !since.isEmpty();
        }
    }

    /** A phase. Its {@code style} is {@code past}, {@code current} or {@code ahead}. */
    record Step(String name, String style) {
        boolean isCurrent() {
            return style.equals("current");
        }
    }

    String stateName() {
        return isPaused ? "paused" : state.word();
    }

    boolean isRunning() {
        return state == RunState.RUNNING;
    }

    /** Whether words to the room start a run of their own. */
    boolean takesFollowUps() {
        return state == RunState.ENDED;
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }
}

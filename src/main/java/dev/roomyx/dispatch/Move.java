package dev.roomyx.dispatch;

import java.util.List;

/** What a run does next. */
sealed interface Move {
    /** Holds a phase: these turns, in parallel. */
    record Ask(List<Assignment> assignments) implements Move {}

    /** Ends the run. */
    record Stop(StopReason reason) implements Move {}
}

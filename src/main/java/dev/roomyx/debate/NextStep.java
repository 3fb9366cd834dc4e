package dev.roomyx.debate;

import java.util.List;

/** What a run does next. */
sealed interface NextStep {
    /** Holds a phase: these turns, in parallel. */
    record Ask(List<TurnRequest> assignments) implements NextStep {}

    /** Ends the run. */
    record Stop(StopReason reason) implements NextStep {}
}

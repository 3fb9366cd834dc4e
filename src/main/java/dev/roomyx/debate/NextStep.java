package dev.roomyx.debate;

import java.util.List;

/** What a run does next. */
public sealed interface NextStep {
    /**
     * Holds these turns in parallel.
     *
     * @param sealed whether the replies are appended together once all are in, in the order of the requests
     */
    record Ask(List<TurnRequest> requests, boolean sealed) implements NextStep {}

    /** Ends the run. */
    record Stop(StopReason reason) implements NextStep {}
}

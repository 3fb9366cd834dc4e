package dev.roomyx.debate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run does next. */
public sealed interface NextStep {
    /**
     * Holds these turns in parallel.
     *
     * @param sealed whether the replies are appended together once all are in, in the order of the requests
     * @param settled why the run ends, if that is known already and these turns only finish it; else {@code null}
     */
    record Ask(
            List<TurnRequest> requests,
            boolean sealed,
            @Nullable StopReason settled) implements NextStep {
        /** Turns on which the result still depends. */
        public Ask(List<TurnRequest> requests, boolean sealed) {
            this(requests, sealed, null);
        }
    }

    /** Does nothing until the log changes. */
    record Wait() implements NextStep {}

    /** Ends the run. */
    record Stop(StopReason reason) implements NextStep {}
}

package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import java.util.function.Supplier;

/** Refuses a run of over a million expected tokens that has neither a bound nor the user's consent. Nothing has been written. */
public final class LargeRunException extends RoomyxException {
    /** How an agent that calls a tool gets consent. */
    public static final String TOOL_ADVICE = "Tell the user. If they agree, call again with allow_large set to true.";

    private static final long serialVersionUID = 1L;

    private final String warning;

    LargeRunException(RunEstimate estimate) {
        this(
                estimate.describe() + " That is over a million tokens.",
                "To go ahead, give the command --yes, or a bound with --max-tokens or --max-cost.");
    }

    /** Creates the refusal from a {@link #warning} and a sentence on how to consent. */
    public LargeRunException(String warning, String howToConsent) {
        super(warning + " No model was called. " + howToConsent);
        this.warning = warning;
    }

    /** Returns the estimate and why it needs consent, for a caller that can ask for that. */
    public String warning() {
        return warning;
    }

    /** Starts a run for an entrance at which consent is given in another way than by a flag, and says how if it is refused. */
    public static <T> T advising(String howToConsent, Supplier<T> start) {
        try {
            return start.get();
        } catch (LargeRunException refusal) {
            throw new LargeRunException(refusal.warning, howToConsent);
        }
    }
}

package dev.roomyx.debate;

import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.text.Keyword;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why a run ended. The last message of the log names it. */
public enum StopReason implements Keyword {
    MET("the room has agreed."),
    MAX_ROUNDS("the last round ended with no decision."),
    PLATEAU("a whole round raised no score and changed no vote."),
    BUDGET("the tokens or the time ran out before a decision."),
    OWNER("it was ended by hand before a decision."),
    NO_SEATS("too many seats are absent to reach the quorum.");

    private final String explanation;

    StopReason(String explanation) {
        this.explanation = explanation;
    }

    public String sentence() {
        return prefix() + explanation;
    }

    private String prefix() {
        return "The run stopped (" + word() + "): ";
    }

    /** The reason that a message records, if it is the last of a run. */
    static @Nullable StopReason in(Message message) {
        return !message.from().equals(Roster.DISPATCHER)
                ? null
                : Stream.of(values())
                        .filter(reason -> message.body().startsWith(reason.prefix()))
                        .findFirst()
                        .orElse(null);
    }
}

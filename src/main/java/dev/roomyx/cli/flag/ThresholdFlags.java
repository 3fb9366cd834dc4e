package dev.roomyx.cli.flag;

import dev.roomyx.cli.binding.SharedFlags;
import dev.roomyx.log.GoalEdit;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags that say how a goal is judged. */
@SharedFlags(heading = "Scoring")
public record ThresholdFlags(
        @Option(description = "What the candidates, which are the proposed answers, are judged by.") @Nullable
        String criteria,

        @Option(description = "The score that a candidate needs, from 0 to --max. A new room has 80.") @Nullable
        Double pass,

        @Option(
                description =
                        "A candidate fails below this score, from 0 to --pass. A new room has 60, or --pass if that is lower.")
        @Nullable
        Double fail,

        @Option(description = "The highest possible score, above 0. A new room has 100.") @Nullable
        Double max,

        @Option(description = "How many seats must vote for the winner, from 1 to all. A new room needs all.") @Nullable
        Long quorum) {

    public GoalEdit edit(@Nullable String goal) {
        return new GoalEdit(goal, criteria, pass, fail, max, quorum);
    }
}

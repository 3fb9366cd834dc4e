package dev.roomyx.cli.flag;

import dev.roomyx.log.GoalEdit;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags that say how a goal is judged. */
public record ThresholdFlags(
        @Option(description = "What candidates are judged by.") @Nullable
        String criteria,

        @Option(description = "The score that passes. A new room has 80.") @Nullable
        Double pass,

        @Option(description = "Scores below this fail. A new room has 60, or the pass mark if that is lower.") @Nullable
        Double fail,

        @Option(description = "The top of the scale. A new room has 100.") @Nullable
        Double max,

        @Option(description = "How many must back the winner. A new room needs everyone.") @Nullable
        Long quorum) {

    public GoalEdit edit(@Nullable String goal) {
        return new GoalEdit(goal, criteria, pass, fail, max, quorum);
    }
}

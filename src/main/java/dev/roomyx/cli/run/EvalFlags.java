package dev.roomyx.cli.run;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.eval.suite.GeneratedSuite;
import dev.roomyx.eval.suite.ReviewSuite;
import dev.roomyx.eval.suite.Suite;
import dev.roomyx.eval.suite.SuiteFile;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.text.Numbers;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags of {@code eval} that choose its suite. */
record EvalFlags(
        @Option(description = "Measure reviews instead, on commits of this repository whose lines a later fix changed.")
        boolean review,

        @Option(description = "The agent that compares the replies, where a file gives no answer to a question.")
        @Nullable
        String judge,

        @Option(
                description =
                        "How many questions, from 1 to 1,000,000. Default: 100 built-in ones, all of a file, or 10 commits.")
        @Nullable
        Long questions,

        @Option(description = "How hard the built-in questions are, from 1 to 5. Default: 3.") @Nullable
        Long difficulty,

        @Option(description = "Another number gives other built-in questions. Default: 1.") @Nullable
        Long seed) {

    private static final long MAX_QUESTIONS = 1_000_000;

    /** Returns the suite that the flags and the file, if any, name. */
    Suite suite(@Nullable Path file, RunEnvironment environment) {
        if (questions != null && (questions < 1 || questions > MAX_QUESTIONS)) {
            throw new RoomyxException("--questions must be from 1 to " + Numbers.grouped(MAX_QUESTIONS) + ".");
        }
        refuseMixtures(file != null);
        if (file != null) {
            return new SuiteFile(file, requireNonNullElse(questions, Long.MAX_VALUE), judge != null);
        }
        if (review) {
            return new ReviewSuite(environment, requireNonNullElse(questions, 10L));
        }
        return new GeneratedSuite(
                requireNonNullElse(questions, 100L), requireNonNullElse(seed, 1L), requireNonNullElse(difficulty, 3L));
    }

    private void refuseMixtures(boolean hasFile) {
        if (review && hasFile) {
            throw new RoomyxException("Give a file of questions or --review, and not both.");
        }
        if ((review || hasFile) && (difficulty != null || seed != null)) {
            throw new RoomyxException("--difficulty and --seed are only for the built-in questions.");
        }
        if (judge != null && !hasFile) {
            throw new RoomyxException("--judge is for a file of questions. Code grades the others.");
        }
    }
}

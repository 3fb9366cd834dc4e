package dev.roomyx.cli.run;

import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.room.VerdictCommands;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.git.Git;
import dev.roomyx.run.LookupScope;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Option;

/** The flags that {@code ask} has beyond those of {@code run}. */
record AskFlags(
        @Option(description = "A possible answer. If you give some, the room chooses among them alone. Repeatable.")
        List<String> option,

        @Option(description = "Let the seats read and search the files that git tracks, with keys masked.")
        boolean repo,

        @Option(description = "Do not check the merged answer again. That saves a call for each seat.")
        boolean quick,

        @Option(
                longName = "continue",
                description = "Ask the latest room a follow-up. Without a question, go on with its unfinished work.")
        boolean continues,

        @Option(description = "With --continue: the id of the one seat that is to answer. Default: all.") @Nullable
        String to,

        @Option(
                description =
                        "Start from an earlier room: take its seats and context, and its question and answer as background.")
        @LogOrId(isSource = true)
        @Nullable
        Path from,

        @Option(
                description =
                        "The room's log file, or with --continue also its id or `last`. Default: a new file in .roomyx/rooms/logs, or with --continue the latest room.")
        @LogOrId
        @Nullable
        Path log,

        @Option(description = "Print JSON instead of Markdown.")
        boolean json,

        @Option(description = VerdictCommands.WHY) boolean why,

        @Option(description = "Watch and steer the room in the terminal while it runs.")
        boolean watch) {

    /** Refuses flags that do not go together. */
    void check(@Nullable String question, CommandEnvironment environment) {
        if ((question == null && !continues) || (question != null && question.isBlank())) {
            throw new RoomyxException("Give a question, as in: roomyx ask \"Which job queue for billing?\"");
        }
        if (to != null && (!continues || question == null)) {
            throw new RoomyxException("--to needs --continue and the words for that seat.");
        }
        if (watch) {
            requireTerminal(environment);
        }
        checkRepository(environment);
        if (continues && (!option.isEmpty() || from != null)) {
            throw new RoomyxException("--option and --from are for a new room, and do not go with --continue.");
        }
    }

    private void checkRepository(CommandEnvironment environment) {
        if (repo && !continues && !Git.isInRepository(environment.workingDirectory())) {
            throw new RoomyxException("--repo needs a git repository. Hand other files over with --context.");
        }
    }

    @Nullable
    LookupScope lookups() {
        return repo ? LookupScope.REPOSITORY : null;
    }

    /** Refuses {@code --watch} where there is no terminal. */
    static void requireTerminal(CommandEnvironment environment) {
        if (!environment.terminal()) {
            throw new RoomyxException(
                    "--watch needs a terminal on stdin and stdout. Leave it out, and watch with `roomyx client` in another.");
        }
    }
}

package dev.roomyx.cli.room;

import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Repair;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomLogService;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Workspace;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;

/** The commands {@code room check} and {@code room repair}, which find and remove a log's damaged lines. */
public final class RepairCommands {
    private static final String AFTER_A_MERGE = """
            Seqs that repeat or fall come from merging two branches of a log. A reply names its message by seq, so no \
            program can tell which branch it means. Copy the log, and keep the lines of one branch: during a merge with \
            `git checkout --ours` or `--theirs`, and otherwise in an editor. Then say again what you need of the other \
            branch, with `roomyx room steer` or `roomyx room append`, which give it new seqs.""";

    private final CommandEnvironment environment;

    RepairCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "check"},
            description = "List a log's damaged lines.",
            help = "The exit code is 1 if there are any.")
    int check(@Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log, RegistryFlag registry) {
        RoomLogService logs = registry.workspace(environment).logs();
        AtomicLong findings = new AtomicLong();
        RoomLog room = logs.open(log);
        logs.check(room, damage -> {
            findings.incrementAndGet();
            environment.print("line " + damage.line() + ": " + SafeText.line(damage.problem()));
        });
        if (findings.get() == 0) {
            environment.print("No damage in " + log + ".");
            return 0;
        }
        environment.out().flush();
        try (LogSnapshot snapshot = room.snapshot()) {
            // After a merge, a repair would remove the markers that show where each branch lies.
            String remedy = snapshot.isOrdered() ? " `roomyx room repair` removes the lines that cannot be read." : "";
            environment.note(Numbers.count(findings.get(), "problem") + " in " + log + "." + remedy);
        }
        adviseOnOrder(room);
        return 1;
    }

    @Command(
            name = {"room", "repair"},
            description = "Back a log up, and remove its unreadable lines.",
            help = "It is refused while something writes to the room.")
    void repair(@Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log, RegistryFlag registry) {
        Workspace workspace = registry.workspace(environment);
        RoomLog room = workspace.logs().open(log);
        Repair repair = workspace.guard().repair(room);
        if (repair == null) {
            environment.print("Nothing to repair in " + log + ".");
        } else {
            environment.print("Removed " + Numbers.count(repair.removedLines(), "line") + " from " + log
                    + ". The backup is " + repair.backup());
        }
        environment.out().flush();
        adviseOnOrder(room);
    }

    private void adviseOnOrder(RoomLog room) {
        try (LogSnapshot snapshot = room.snapshot()) {
            if (!snapshot.isOrdered()) {
                environment.note(AFTER_A_MERGE);
            }
        }
    }
}

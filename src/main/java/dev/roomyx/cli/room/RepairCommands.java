package dev.roomyx.cli.room;

import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.log.Repair;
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
    private final CommandEnvironment environment;

    RepairCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "check"},
            description = "List a log's damaged lines.",
            help = "The exit code is 1 if there are any.")
    int check(@Argument(index = 0, description = AppendCommand.LOG) Path log, RegistryFlag registry) {
        RoomLogService logs = registry.workspace(environment).logs();
        AtomicLong findings = new AtomicLong();
        logs.check(logs.open(log), damage -> {
            findings.incrementAndGet();
            environment.print("line " + damage.line() + ": " + SafeText.line(damage.problem()));
        });
        if (findings.get() == 0) {
            environment.print("No damage in " + log + ".");
            return 0;
        }
        environment.out().flush();
        environment.note(Numbers.count(findings.get(), "problem") + " in " + log
                + ". `roomyx room repair` removes the lines that cannot be read.");
        return 1;
    }

    @Command(
            name = {"room", "repair"},
            description = "Back a log up, and remove its unreadable lines.",
            help = "It is refused while a dispatcher has the room.")
    void repair(@Argument(index = 0, description = AppendCommand.LOG) Path log, RegistryFlag registry) {
        Workspace workspace = registry.workspace(environment);
        Repair repair = workspace.guard().repair(workspace.logs().open(log));
        if (repair == null) {
            environment.print("Nothing to repair in " + log + ".");
            return;
        }
        environment.print("Removed " + Numbers.count(repair.removedLines(), "line") + " from " + log
                + ". The backup is " + repair.backup());
    }
}

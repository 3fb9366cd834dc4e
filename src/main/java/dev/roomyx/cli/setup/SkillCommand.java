package dev.roomyx.cli.setup;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.flag.ConfigFlag;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.ConfigFile;
import dev.roomyx.install.SkillSyncService;
import dev.roomyx.install.SkillTarget;
import dev.roomyx.install.SyncResult;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.LinkedHashSet;
import java.util.Set;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/**
 * The command {@code skills sync}, which installs or updates the skill. A target that fails does not stop the others.
 */
public final class SkillCommand {
    private final CommandEnvironment environment;

    SkillCommand(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"skills", "sync"},
            description = "Install or update the skill that teaches an agent roomyx.",
            help =
                    "The skill's name is startup-room. The targets are claude, codex, cursor, grok and agents in your home directory, the same with -project in this one, and keryx.")
    @CommandHelp(examples = {"roomyx skills sync --target claude --yes"})
    int sync(
            @Option(required = true, description = "A target's name, all, or the path of a SKILL.md.") String target,
            @Option(description = "Write. What is replaced is backed up first. Without it, nothing is written.")
                    boolean yes,
            @Option(description = "Write nothing, even with --yes.") boolean dryRun,
            ConfigFlag config) {
        SkillSyncService skills = new SkillSyncService(new ConfigFile(config.file(environment)), environment.clock());
        Set<String> failures = new LinkedHashSet<>();
        for (SkillTarget skillTarget : SkillTarget.parse(target, environment.machine())) {
            try {
                SyncResult result = skills.sync(skillTarget, yes && !dryRun);
                environment.print(
                        skillTarget.name().isEmpty()
                                ? skillTarget.key()
                                : skillTarget.name() + ": " + skillTarget.file());
                result.warnings().forEach(warning -> environment.print("  warning: " + warning));
                environment.print("  " + result.outcome());
            } catch (RoomyxException e) {
                failures.add(e.getMessage());
            }
        }
        environment.out().flush();
        failures.forEach(environment::note);
        return failures.isEmpty() ? 0 : 1;
    }
}

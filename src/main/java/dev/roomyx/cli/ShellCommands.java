package dev.roomyx.cli;

import static java.util.stream.Collectors.joining;

import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.text.Resources;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.List;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;

/** The commands about the command line itself. */
final class ShellCommands {
    private final CommandEnvironment environment;

    ShellCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(name = "shell", description = "Open a console for these commands, with completion and history.")
    void shell() {
        ProfileLauncher.isolated(RoomyxProfile.CLI).bean(environment).run();
    }

    @Command(
            name = "completion",
            description = "Print a completion script for your shell.",
            help = "Load it with: source <(roomyx completion bash)")
    void completion(@Argument(index = 0, description = "bash or zsh.") String shell) {
        if (!shell.equals("bash") && !shell.equals("zsh")) {
            throw new RoomyxException("Unknown shell \"" + shell + "\". Use bash or zsh.");
        }
        String cases = CommandCatalog.completions().entrySet().stream()
                .map(entry -> "    '" + entry.getKey() + "') echo '" + String.join(" ", entry.getValue()) + "' ;;")
                .collect(joining("\n"));
        environment.out().print(Resources.text("completion/roomyx." + shell).replace("@CASES@", cases));
    }

    @Command(
            name = "complete-room",
            description = "Print the names of rooms, for the completion scripts.",
            hidden = true)
    void completeRoom(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = "The words so far.")
                    List<String> words) {
        CommandCatalog.roomCompletions(words, environment).forEach(environment::print);
    }
}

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
    private static final int NO_FILE_FITS = 2;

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
            name = "complete-value",
            description = "Print the rooms or agents that may follow, for the completion scripts.",
            help = "The exit code is 2 if no file's name would fit.",
            hidden = true)
    int completeValue(
            @Argument(index = 0, defaultValue = ParameterSpec.OPTIONAL, description = "The words so far.")
                    List<String> words) {
        ValueCompletions values = ValueCompletions.after(words, environment);
        values.words().forEach(environment::print);
        return values.allowsFiles() ? 0 : NO_FILE_FITS;
    }
}

package dev.roomyx.cli.console;

import dev.roomyx.cli.CommandLine;
import org.springframework.shell.core.command.Command;
import org.springframework.shell.core.command.CommandArgument;
import org.springframework.shell.core.command.CommandContext;
import org.springframework.shell.core.command.ExitStatus;

/** One command of the console. It hands the words of a line to {@link CommandLine}, which runs them as a shell's would be. */
record ConsoleCommand(String name, String description, CommandLine commandLine) implements Command {
    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getDescription() {
        return description;
    }

    /** The arguments are all the words of the line. A failure has been reported already, and does not end the console. */
    @Override
    public ExitStatus execute(CommandContext context) {
        commandLine.run(context.parsedInput().arguments().stream()
                .map(CommandArgument::value)
                .toList());
        return ExitStatus.OK;
    }
}

package dev.roomyx.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.cli.CommandCatalog;
import dev.roomyx.cli.CommandLine;
import dev.roomyx.cli.ValueCompletions;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.config.ForegroundTask;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.SystemTerminal;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jline.builtins.Completers.FileNameCompleter;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Profile;
import org.springframework.shell.core.command.Command;
import org.springframework.shell.core.command.CommandArgument;
import org.springframework.shell.core.command.CommandRegistry;
import org.springframework.shell.core.command.ParsedInput;
import org.springframework.shell.jline.JLineInputProvider;
import org.springframework.shell.jline.JLineShellRunner;

/**
 * The {@code cli} profile: Spring Shell's console over the same commands. Lines are split by JLine and bound by
 * {@link CommandLine}, since Spring Shell's parser loses single quotes and backslashes, and ignores unknown flags.
 */
@Configuration(proxyBeanMethods = false)
@Profile("cli")
@Import(ConsoleCommandRegistrar.class)
class ConsoleConfiguration {
    @Bean
    CommandLine commandLine(CommandEnvironment environment) {
        // A piped stdin holds the console's own further commands.
        return new CommandLine(environment.terminal() ? environment : environment.withoutStdin());
    }

    @Bean
    CommandRegistry commandRegistry(List<Command> commands) {
        CommandRegistry registry = new CommandRegistry();
        commands.forEach(registry::registerCommand);
        return registry;
    }

    @Bean
    ForegroundTask runConsole(JLineShellRunner console) {
        return () -> {
            try {
                console.run(new String[0]);
            } catch (Exception e) {
                throw new RoomyxException("The console failed: " + e.getMessage(), e);
            }
        };
    }

    @Bean
    Terminal terminal(CommandEnvironment environment) throws IOException {
        return environment.terminal()
                ? SystemTerminal.open()
                : new org.jline.terminal.impl.DumbTerminal(
                        "roomyx", Terminal.TYPE_DUMB, environment.in(), environment.out(), UTF_8);
    }

    @Bean
    JLineShellRunner console(CommandEnvironment environment, Terminal terminal, CommandRegistry commands) {
        LineReader reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new DefaultParser().escapeChars(null))
                .completer(completer(environment))
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .variable(
                        LineReader.HISTORY_FILE,
                        ProjectLayout.privateIn(environment.home()).directory().resolve("shell-history"))
                .build();
        JLineInputProvider input = new JLineInputProvider(reader) {
            // Ctrl-C drops the line, as in any shell, instead of ending the console.
            @Override
            public String readInput() {
                try {
                    return super.readInput().strip();
                } catch (UserInterruptException e) {
                    return "";
                }
            }
        };
        input.setPromptProvider(() -> new AttributedString("roomyx> ", AttributedStyle.BOLD));
        return new JLineShellRunner(input, ConsoleConfiguration::parse, commands);
    }

    /** Completes commands and flags, and otherwise rooms, agents and file names. */
    private static Completer completer(CommandEnvironment environment) {
        Map<String, Set<String>> completions = CommandCatalog.completions();
        return (reader, line, candidates) -> {
            List<String> before = line.words().subList(0, line.wordIndex());
            CommandSpec spec = CommandCatalog.find(before);
            completions.getOrDefault(spec != null ? spec.name() : String.join(" ", before), Set.of()).stream()
                    .filter(word -> word.startsWith("-") == line.word().startsWith("-"))
                    .forEach(word -> candidates.add(new org.jline.reader.Candidate(word)));
            if (candidates.isEmpty()) {
                ValueCompletions values = ValueCompletions.after(before, environment);
                values.words().forEach(word -> candidates.add(candidate(word)));
                if (values.allowsFiles()) {
                    new FileNameCompleter().complete(reader, line, candidates);
                }
            }
        };
    }

    /** No space follows a ref such as {@code ollama:}, whose model is still to be typed. */
    private static org.jline.reader.Candidate candidate(String word) {
        return new org.jline.reader.Candidate(word, word, null, null, null, null, !word.endsWith(":"));
    }

    private static ParsedInput parse(String line) {
        List<String> words = ShellWords.split(line);
        CommandSpec spec = CommandCatalog.find(words);
        return new ParsedInput(
                spec == null || spec.isHidden() ? ConsoleCommandRegistrar.HELP : spec.name(),
                List.of(),
                List.of(),
                IntStream.range(0, words.size())
                        .mapToObj(index -> CommandArgument.with()
                                .index(index)
                                .value(words.get(index))
                                .build())
                        .toList());
    }
}

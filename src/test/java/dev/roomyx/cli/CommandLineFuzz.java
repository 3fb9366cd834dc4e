package dev.roomyx.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.cli.binding.ArgumentBinder;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.console.ShellWords;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.testing.TestClock;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Any line is bound to a command's parameters or refused in words, and quoting keeps a word whole. No command is run. */
public final class CommandLineFuzz {
    private static final CommandEnvironment NOWHERE = new CommandEnvironment(
            Path.of("/project"),
            Path.of("/home"),
            Map.of(),
            new TestClock(),
            InputStream.nullInputStream(),
            System.out,
            System.err,
            false);

    private CommandLineFuzz() {}

    public static List<String> seeds() {
        return Stream.concat(
                        Stream.of(
                                "--spring.profiles.active=room --log r.jsonl --server.port=0",
                                "room append -- -r --body='a \"b\"' c\\ d -h"),
                        CommandCatalog.visible().stream()
                                .map(spec -> spec.name()
                                        + spec.parameters().stream()
                                                .map(parameter -> parameter.isPositional()
                                                        ? " word"
                                                        : " " + parameter.name() + (parameter.isSwitch() ? "" : " 12"))
                                                .collect(joining())))
                .toList();
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        String line = new String(bytes, UTF_8);
        assertThat(ShellWords.split("'" + line.replace("'", "'\\''") + "'")).containsExactly(line);
        try {
            List<String> words = ShellWords.split(line);
            if (BootCommandLine.isMeant(words, NOWHERE)) {
                assertThat(new BootCommandLine(words, NOWHERE)).isNotNull();
            }
            CommandSpec spec = CommandCatalog.find(words);
            if (spec != null) {
                List<String> rest = words.subList(spec.words().size(), words.size());
                ArgumentBinder binder = new ArgumentBinder(spec.parameters());
                binder.mistakesHelpForValue(rest);
                assertThat(binder.bind(rest, NOWHERE)).hasSameSizeAs(spec.parameters());
            }
        } catch (RoomyxException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }
}

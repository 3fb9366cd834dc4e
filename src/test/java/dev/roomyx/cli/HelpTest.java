package dev.roomyx.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.roomyx.cli.binding.ArgumentBinder;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.cli.console.ShellWords;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the help to its size, and checks that it leaves out no command and no flag. */
class HelpTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    static Stream<String> commands() {
        return CommandCatalog.visible().stream().map(CommandSpec::name);
    }

    /** The words that several commands begin with, such as {@code room} and {@code host cron}. */
    static Stream<String> families() {
        return commands()
                .filter(name -> name.contains(" "))
                .map(name -> name.substring(0, name.lastIndexOf(' ')))
                .distinct();
    }

    private static CommandSpec spec(String command) {
        return requireNonNull(CommandCatalog.find(List.of(command.split(" ", -1))));
    }

    private String help(String line) {
        String text = box.run(line).ok();
        assertThat(text.lines()).as(line).allMatch(row -> row.length() <= 80);
        return text;
    }

    /** The terms in the left column of a help's lists. */
    private static List<String> terms(String help) {
        return Pattern.compile("(?m)^  (?!roomyx |git )(\\S.*?)(  |$)")
                .matcher(help)
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "-h", "help", "help help"})
    void theOverviewFitsAScreenAboveThePromptAndSaysWhereTheRestIs(String line) {
        String overview = help(line);
        assertThat(overview.lines()).hasSizeLessThan(24);
        assertThat(terms(overview)).startsWith("ask", "review");
        assertThat(overview).contains("  roomyx ask \"", "roomyx help --all", "roomyx host --help");
    }

    @Test
    void aListThatWasNotAskedForGoesToStderr() {
        box.run("").refused(help("--help").strip());
        box.run("room").refused(help("room --help").strip());
    }

    @ParameterizedTest
    @ValueSource(strings = {"help --all", "--help --all", "--all -h"})
    void theFullListHasEveryCommandOnce(String line) {
        assertThat(terms(help(line)))
                .containsExactlyInAnyOrderElementsOf(commands().toList());
    }

    @ParameterizedTest
    @MethodSource("families")
    void aFamilyListsItsOwnCommands(String family) {
        assertThat(terms(help(family + " --help")))
                .filteredOn(term -> Character.isLetter(term.charAt(0)))
                .containsExactlyInAnyOrderElementsOf(
                        commands().filter(name -> name.startsWith(family + " ")).toList());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandListsEachOfItsFlagsOnceAndDoesNothingElse(String command) {
        String help = help(command + " --help");
        assertThat(help)
                .startsWith("Usage: roomyx " + command)
                .isEqualTo(help(command + " -h"))
                .isEqualTo(help("help " + command));
        assertThat(terms(help))
                .filteredOn(term -> term.startsWith("--") || term.startsWith("<"))
                .containsExactlyInAnyOrderElementsOf(spec(command).parameters().stream()
                        .map(ParameterSpec::usage)
                        .toList());
        assertThat(box.dir.toFile().list()).containsExactly("r.jsonl");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aFewCommonFlagsComeFirst(String command) {
        String beforeTheOthers = help(command + " --help").split("\nOther flags:\n", -1)[0];
        List<String> flags = terms(beforeTheOthers).stream()
                .filter(term -> term.startsWith("--"))
                .map(term -> term.split(" ", -1)[0])
                .toList();
        assertThat(flags).hasSizeLessThanOrEqualTo(8);
        if (!spec(command).commonFlags().isEmpty()) {
            assertThat(flags).isEqualTo(spec(command).commonFlags());
        }
    }

    @Test
    void everyExampleFitsItsCommand() {
        assertThat(spec("ask").examples()).isNotEmpty();
        for (CommandSpec command : CommandCatalog.visible()) {
            for (String example : command.examples()) {
                List<String> words = ShellWords.split(example.replaceFirst(".*roomyx ", "")
                        .replace(" last", " r.jsonl")
                        .replace("host r.jsonl", "host last"));
                assertThat(words).as(example).startsWith(command.words().toArray(String[]::new));
                List<String> arguments = words.subList(command.words().size(), words.size());
                assertThatNoException()
                        .as(example)
                        .isThrownBy(() ->
                                new ArgumentBinder(command.parameters()).bind(arguments, box.commandEnvironment()));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        room apend x    | Did you mean room append?   | roomyx room --help
        hostt status    | Did you mean host?          | roomyx help --all
        evall           | Did you mean eval?          | roomyx help --all
        history         | Did you mean rooms history? | roomyx help --all
        host revoke     | host access revoke?         | roomyx host --help
        help nonsense   | Unknown command "nonsense". | roomyx help --all
        --all           | Unknown command "--all".    | roomyx help --all
        """)
    void anUnknownCommandGetsAHintAndNoList(String line, String hint, String list) {
        Outcome outcome = box.run(line);
        outcome.refused(hint, list);
        assertThat(outcome.err().lines()).hasSize(2);
    }

    @Test
    void completionKnowsEveryCommandAndTheHelp() {
        assertThat(CommandCatalog.completions().keySet()).containsAll(commands().toList());
        assertThat(CommandCatalog.completions().get("help")).contains("--all", "ask", "host");
    }
}

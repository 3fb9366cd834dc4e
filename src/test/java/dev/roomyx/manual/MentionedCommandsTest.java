package dev.roomyx.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.roomyx.cli.CommandCatalog;
import dev.roomyx.cli.binding.ArgumentBinder;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.console.ShellWords;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.workspace.CommandEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the commands that {@link GuidesIT} does not run against the catalog of commands. */
class MentionedCommandsTest {
    /** The arguments of roomyx within a line of shell: quoted texts and placeholders, up to an operator or a comment. */
    private static final Pattern ARGUMENTS =
            Pattern.compile("(?<![\\w.-])roomyx ((?:\"[^\"]*\"|'[^']*'|<[\\w -]+>|[^\"'|&;<>#)])+)");

    private static final Pattern CODE_IN_A_SENTENCE = Pattern.compile("`([^`\n]+)`");
    private static final Pattern STEP_OF_A_WORKFLOW = Pattern.compile("(?m)^ +run: (.+)");

    @Test
    void aCommandThatIsNotRunHasArgumentsThatFit(@TempDir Path root) throws IOException {
        CommandEnvironment environment = new Sandbox(root).commandEnvironment();
        for (Path page : ManualPages.guides()) {
            Stream<String> lines = Stream.concat(
                    GuideCommand.readAll(page).stream()
                            .filter(command -> !command.isRun())
                            .map(GuideCommand::line),
                    find(STEP_OF_A_WORKFLOW, Files.readString(page)));
            for (List<String> words : argumentsIn(lines)) {
                CommandSpec command = CommandCatalog.find(words);
                assertThat(command).as("the command of %s in %s", words, page).isNotNull();
                List<String> arguments = words.subList(command.words().size(), words.size());
                assertThatNoException()
                        .as("%s in %s", words, page)
                        .isThrownBy(() -> new ArgumentBinder(command.parameters()).bind(arguments, environment));
            }
        }
    }

    /** A sentence may leave arguments out, or name only a family of commands, such as {@code roomyx host}. */
    @Test
    void aCommandInASentenceExistsAndHasTheFlagsThatItIsGiven() throws IOException {
        Map<String, Set<String>> wordsThatMayFollow = CommandCatalog.completions();
        for (Path page : ManualPages.all()) {
            String prose = Files.readString(page).replaceAll("(?ms)^```.*?^```$", "");
            for (List<String> words : argumentsIn(find(CODE_IN_A_SENTENCE, prose))) {
                CommandSpec command = CommandCatalog.find(words);
                List<String> flags = words.stream()
                        .filter(word -> word.startsWith("--") && !word.equals("--version") && !word.equals("--help"))
                        .toList();
                String name = command != null
                        ? command.name()
                        : String.join(
                                " ",
                                words.stream()
                                        .takeWhile(word -> word.matches("[a-z]+"))
                                        .toList());
                assertThat(wordsThatMayFollow.get(name))
                        .as("the command of %s in %s", words, page)
                        .isNotNull()
                        .containsAll(flags);
            }
        }
    }

    private static List<List<String>> argumentsIn(Stream<String> lines) {
        return lines.flatMap(line -> find(ARGUMENTS, line.replace("\\\n", " ")))
                .map(ShellWords::split)
                .toList();
    }

    private static Stream<String> find(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }
}

package dev.roomyx;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Resources;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the commands that the skill shows, as a shell would, so that the skill cannot drift from the program. */
class SkillIT {
    private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
    private static final Pattern INLINE = Pattern.compile("`roomyx ([^`]+)`");

    /** The placeholders, as what prints them. Where no command is pending, the owner posts one. */
    private static final String PLACEHOLDERS = """
        set -e
        trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
        token() { sed 's/.*"token":"\\([^"]*\\)".*/\\1/' .roomyx/rooms/logs/*.claim; }
        command_id() {
          grep -qs cmd- .roomyx/rooms/logs/*.commands || roomyx room steer .roomyx/rooms/logs/*.jsonl constraint cheap >&2
          grep -o 'cmd-[0-9a-f]*' .roomyx/rooms/logs/*.commands
        }
        """;

    @ParameterizedTest
    @CsvSource({
        "SKILL.md,the owner accepted it",
        "reference/by-hand.md,Goal met: #1",
        "reference/roomyx.md,No damage",
        "reference/take-a-seat.md,accepted",
        "reference/goal-startup-idea.md,Created"
    })
    void everyCommandWorksAsShown(String file, String expected, @TempDir Path root) throws Exception {
        Sandbox box = new Sandbox(root);
        Programs programs = new Programs(box);
        programs.environment.merge("PATH", programs.launcher().getParent().toString(), (path, bin) -> bin + ":" + path);
        String text = Resources.text("skill/" + file);
        String script = BLOCK.matcher(text)
                .results()
                .map(block -> block.group(1))
                .collect(joining())
                .replace("<token>", "$(token)")
                .replace("<command-id>", "$(command_id)")
                .replace("<turn>", "$(grep -o 'pitch-1-[a-z0-9]*' turn.json)");
        box.run("init --yes").ok();
        box.write("README.md", "We bill monthly.");
        try (FakeModel model = new FakeModel(request -> Debater.of(request).preferringTheFirst())) {
            programs.environment.put("OPENAI_BASE_URL", model.url());
            // The agent CLIs that this machine may have must never be seated.
            String onTheFakeModel = script.replace("roomyx ask ", "roomyx ask --agent openai:fake ");
            assertThat(programs.start("bash", "-c", PLACEHOLDERS + onTheFakeModel)
                            .finish()
                            .ok())
                    .contains(expected);
        }
        INLINE.matcher(text)
                .results()
                .map(command -> command.group(1))
                .forEach(command -> box.run(
                                command.matches("serve|client.*|ask.*|review.*") ? command + " --help" : command)
                        .ok());
    }

    @Test
    void theFrontMatterIsValid() {
        Map<String, String> fields = new org.yaml.snakeyaml.Yaml()
                .load(Resources.text("skill/SKILL.md").split("---\n")[1]);
        assertThat(fields).containsOnlyKeys("name", "description").containsEntry("name", "startup-room");
        assertThat(fields.get("description")).hasSizeBetween(50, 1024);
    }
}

package dev.roomyx.cli;

import static dev.roomyx.testing.RoomLogAssert.assertThatLog;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
    }

    @Test
    void theVersionIsPrinted() {
        assertThat(box.run("-v").ok()).matches("\\d+\\.\\d+\\.\\d+\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"two words", "l1\nl2", "- item", "-5", "--dashes", "---", "C:\\dir \"q\" 'q'", "😀=é"})
    void aValueArrivesIntact(String body) {
        box.run("room append --from ann r.jsonl --body", body).ok();
        box.run("room append --from ann", "--body=" + body, "--", "r.jsonl").ok();
        assertThatLog(box.log()).hasBodies(body, body);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        room append r.jsonl --from ann --bdy x          | Did you mean --body?
        room append r.jsonl --from ann --body --kind x  | --body needs a value
        room append r.jsonl --from ann --body -h        | --body needs a value
        room append r.jsonl --from ann --body=          | cannot be empty
        room append r.jsonl --from ann --body two words | Unexpected argument "words"
        room append r.jsonl --from ann                  | exactly one of
        room append r.jsonl --body x                    | --from is required
        room append r.jsonl --many --from ann           | whole messages
        room append r.jsonl --many                      | at least one
        room append r.jsonl --many=maybe                | switch
        room append r.jsonl --json {                    | not valid JSON
        room append r.jsonl --from ann --body-file gone | no such file
        room delta r.jsonl                              | --for is required
        room delta r.jsonl --for ann --since 1.5        | whole number
        room state                                      | <log> is required
        room new r.jsonl --goal g                       | already exists
        room new n.jsonl --goal g --roster a,a          | repeated
        room new n.jsonl --goal g --roster :A           | empty id
        room new n.jsonl --goal g --fail 90             | fail mark 90
        room report r.jsonl --out r.jsonl               | would replace
        serve r.jsonl --host 192.0.2.1                  | --acknowledge-non-loopback
        serve r.jsonl --port 70000                      | 0 to 65535
        client                                          | No live rooms
        client --room r-nope                            | r-nope
        client --open gone.jsonl                        | no room log
        client --open r.jsonl                           | needs a terminal
        client --connect nonsense                       | needs a URL
        --spring.profiles.active=room                   | --log=
        --spring.profiles.active=rom                    | Unknown profile
        """)
    void aMistakeIsRefusedInWords(String line, String reason) {
        box.run(line).refused(reason);
        assertThatLog(box.log()).hasBodies();
        assertThat(box.dir.resolve("n.jsonl")).doesNotExist();
    }

    @Test
    void aNewRoomTakesItsRosterAndBar() throws IOException {
        assertThat(box.run(
                                "room new a/b.jsonl --goal g --pass 50 --max 200 --quorum 1 --roster",
                                " a : Dr: A\\, PhD ,,b")
                        .ok())
                .isEqualTo("Created " + box.dir.resolve("a/b.jsonl") + "\nserve it with `roomyx serve a/b.jsonl`\n");
        assertThat(box.read("a/b.jsonl"))
                .contains(
                        "\"threshold\":{\"fail_below\":50,\"pass_at_or_above\":50,\"max\":200},\"quorum\":1",
                        "[{\"id\":\"a\",\"name\":\"Dr: A, PhD\"},{\"id\":\"b\",\"name\":\"b\"}]");
    }

    @Test
    void aBodyFileFromWindowsGivesTheSameTextOrSaysWhyNot() throws IOException {
        box.write("body.txt", "\uFEFFcafé\r\nbar\r\n");
        box.run("room append r.jsonl --from ann --body-file body.txt").ok();
        for (Charset charset :
                List.of(StandardCharsets.UTF_16, StandardCharsets.UTF_16LE, StandardCharsets.ISO_8859_1)) {
            Files.writeString(box.dir.resolve("body.txt"), "café", charset);
            box.run("room append r.jsonl --from ann --body-file body.txt").refused("body.txt is not UTF-8");
        }
        assertThatLog(box.log()).hasBodies("café\nbar");
    }

    @Test
    void noOutputCarriesAControlOrBidiCharacterFromTheLog() {
        String hostile = "a\u001b[2J\u009b\u202eb\u0007";
        box.run("room append r.jsonl --kind pitch", "--from=" + hostile, "--body=" + hostile)
                .ok();
        for (String command : List.of(
                "show",
                "show --json",
                "delta --for ann",
                "verdict",
                "verdict --json",
                "report",
                "report --format html")) {
            assertThat(box.run("room " + command + " r.jsonl").ok())
                    .contains("2J")
                    .doesNotContain("\u001b", "\u009b", "\u202e", "\u0007");
        }
    }

    @Test
    void theTranscriptIsFilteredAndTagged() {
        box.say("ann", "A rather   long\npitch that goes on", "--kind pitch");
        box.say("bo", "Fine", "--in-reply-to 1 --score 90 --vote yes");
        assertThat(box.run("room show r.jsonl --from BO").ok())
                .isEqualTo("#2 Bo  vote 90 yes -> Ann \"A rather long pitch t...\"\n  Fine\n\n");
    }

    @Test
    void theDemoPrintsADecidedRoomWithoutATerminal() {
        assertThat(box.run("demo").ok())
                .contains("replay", "challenge", "veto", "reservations", "superseded", "Goal met: #10");
        assertThat(box.dir.toFile().list()).containsExactly("r.jsonl");
    }

    @Test
    void theDemoNamesItsLogOnlyIfThatIsKept() {
        assertThat(box.run("demo").ok())
                .contains("This is #10 in the transcript above.")
                .doesNotContain(".jsonl");
        assertThat(box.run("demo --keep kept.jsonl").ok()).contains("This is #10 in kept.jsonl.");
    }

    @Test
    void theConsoleRunsTheSameCommandsAndSurvivesMistakes() {
        Outcome console = box.pipe("""
            room append r.jsonl --from ann --body "two words!"
            room append r.jsonl --bdy x
            nonsense
            room show 'r.jsonl
            room append r.jsonl --from bo --body 'C:\\dir "x"'
            help room new
            """, "--spring.profiles.active=cli");
        assertThat(console.ok()).contains("Appended seq 2 from bo.", "Usage: roomyx room new", "not closed");
        assertThat(console.err()).contains("Did you mean --body?", "Unknown command \"nonsense\"");
        assertThatLog(box.log()).hasBodies("two words!", "C:\\dir \"x\"");
        assertThat(box.home.resolve(".roomyx/shell-history")).content().contains("help room new");
    }
}

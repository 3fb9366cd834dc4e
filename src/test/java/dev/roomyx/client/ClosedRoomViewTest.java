package dev.roomyx.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.client.model.RoomConnection;
import dev.roomyx.client.model.TaggedMessage;
import dev.roomyx.client.terminal.Size;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClosedRoomViewTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
    }

    private Viewer open() {
        return new Viewer(RoomConnection.toFile(box.room(), box.clock), box);
    }

    private Viewer openDemo() {
        box.run("demo --keep r.jsonl").ok();
        return open();
    }

    private Viewer openLongRoom() {
        box.newRoom();
        box.say("cy", "the Needle", "--kind pitch");
        box.fill(20_000);
        return open();
    }

    @Test
    void itOpensAtTheTopAndIsReadOnly() {
        Viewer viewer = openDemo();
        viewer.screen()
                .hasTopLine("[closed] Choose the job queue", "pass ≥80")
                .shows("> Ann (backend)", "#1 03:04", "A jobs table in Postgres")
                .hides("**")
                .hasFooter("23 messages", "read-only", "G: newest");
        viewer.press("G").screen().shows("End of the replay");
        viewer.press("o").screen().hasTopLine("read-only");
    }

    @Test
    void everyViewFitsEverySize() {
        Viewer viewer = openDemo();
        for (String key : List.of("G", "v", "v?", "?/queue")) {
            viewer.press(key);
            Stream.of(new Size(1, 5), new Size(12, 6), new Size(60, 20), new Size(80, 24), new Size(160, 50))
                    .forEach(size -> viewer.resize(size).screen());
        }
        viewer.press("Esc").resize(new Size(79, 24)).screen().hides("│").hasFooter("4 here");
    }

    @Test
    void scrollingThroughALongRoomSkipsNothingAndHoldsAWindow() {
        Viewer viewer = openLongRoom();
        Set<Long> seen = new TreeSet<>();
        for (int page = 0; page < 120; page++) {
            viewer.scene().viewport().visible().forEach(row -> seen.add(row.seq()));
            viewer.press("PgDn");
        }
        assertThat(seen)
                .hasSizeGreaterThan(1_000)
                .isEqualTo(LongStream.rangeClosed(1, seen.size()).boxed().collect(Collectors.toSet()));
        assertThat(viewer.scene().navigator().window().messages()).hasSizeLessThanOrEqualTo(600);
        IntStream.range(0, 120).forEach(page -> viewer.press("PgUp"));
        viewer.screen().shows("the Needle");
        viewer.press("G").screen().shows("note 20000.");
        viewer.press("WheelUp").screen().hides("note 20000.");
    }

    @Test
    void aResizeKeepsThePlace() {
        Viewer viewer = openDemo().press("PgDn");
        long first = viewer.scene().viewport().firstVisible();
        assertThat(viewer.resize(new Size(50, 12)).scene().viewport().firstVisible())
                .isEqualTo(first)
                .isGreaterThan(1);
    }

    @Test
    void searchReachesBeyondTheWindowAndWraps() {
        Viewer viewer = openLongRoom();
        viewer.press("G/needle", "Enter").screen().shows("the Needle").hasFooter("/needle 1/1");
        viewer.press("/NOTE 1999", "Enter").screen().shows("note 1999.").hasFooter("1/11");
        viewer.press("n").screen().shows("note 19990.").hasFooter("2/11");
        viewer.press("NN").screen().shows("note 19999.").hasFooter("11/11");
        assertThat(viewer.press("Esc").scene().navigator().search()).isNull();
        viewer.press("/zebra", "Enter").screen().hasFooter("no match");
    }

    @Test
    void aFilterFindsARareSpeaker() {
        Viewer viewer = openLongRoom();
        viewer.press("k", "Enter").screen().shows("the Needle").hides("note ").hasFooter("filter: Cy");
        viewer.press("Esc").screen().shows("note 20000.");
    }

    @Test
    void jumpsStopAtPitchesChallengesAndCommands() {
        Viewer viewer = openDemo();
        assertThat(Stream.generate(() -> viewer.press("]").scene().viewport().current())
                        .limit(8))
                .containsExactly(2L, 3L, 4L, 5L, 6L, 7L, 10L, 10L);
        viewer.screen().hasTopLine("No later");
        assertThat(viewer.press("[").scene().viewport().current()).isEqualTo(7);
    }

    @Test
    void aThreadShowsAMessagesAncestorsAndAllTheirReplies() {
        Viewer viewer = openDemo().press("]]]]]t");
        assertThat(viewer.scene().navigator().window().messages())
                .extracting(TaggedMessage::seq)
                .containsExactly(3L, 6L, 9L, 15L, 16L, 17L, 19L);
        assertThat(viewer.press("t").scene().navigator().window().messages()).hasSize(23);
    }

    @Test
    void theScoreboardAndTheHelpOpenAndClose() {
        Viewer viewer = openDemo();
        viewer.press("v")
                .screen()
                .shows("No invoice is sent twice", "Goal met: #10", "█┃███", "88.6 agreed", "vetoed", "·┃·");
        viewer.press("Esc", "?").screen().shows("Ctrl-U", "next match").hides("owner command");
        assertThat(viewer.press("?", "Ctrl-C").scene().isDone()).isTrue();
    }

    @Test
    void markdownIsLaidOutAndHostileTextAndDamageAreMarked() throws IOException {
        box.newRoom();
        box.say(
                "ann",
                "# Plan\n1. [site](https://example.org)\n2. `a<b>`\n\n> quoted\n\n| a | bb |\n|-|-|\n| ccc | d |\n\n<b>raw</b> \u001b[2J\u202e &#27;");
        box.appendRaw("rubbish\n");
        open().screen()
                .shows(
                        "Plan",
                        "1. site (https://example.org)",
                        "2. a<b>",
                        "│ quoted",
                        "a   │ bb",
                        "<b>raw</b> ␛[2J",
                        "— line 3 is damaged")
                .hides("\u001b", "\u202e");
    }

    @Test
    void anExportHoldsTheWholeFilteredStreamAndReplacesNothing() throws IOException {
        box.newRoom();
        box.say("ann", "one\u001b", "--kind pitch");
        box.say("bo", "two\nlines", "--in-reply-to 1");
        open().press("wwj", "Enter", "w").screen().hasTopLine("Exported to roomyx-transcript-bo.txt");
        assertThat(box.read("roomyx-transcript.txt"))
                .isEqualTo("Ann  pitch\n  one␛\n\nBo  -> Ann \"one␛\"\n  two\n  lines\n")
                .isEqualTo(box.read("roomyx-transcript-1.txt"));
        assertThat(box.read("roomyx-transcript-bo.txt")).startsWith("Bo  -> Ann");
    }

    @Test
    void aReviewShowsItsFindingsInPlaceOfScores() throws IOException {
        box.write("r.jsonl", box.fixture("v2/review.jsonl"));

        try (Viewer viewer = open()) {
            viewer.screen().shows("Reported").hides("unscored", "pass ≥");
            viewer.press("v").screen().shows("4 confirmed");
        }
    }
}

package dev.roomyx.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    static final String HOSTILE = """
        <script>alert(1)</script> <img src=x onerror=alert(1)> [a](javascript:alert(1)) [b](JaVa&#115;cript:alert(1)) <javascript:alert(1)>
        ![c](http://127.0.0.1:9/p.png) ![d][ref] [![e](http://127.0.0.1:9/p.png)](data:text/html,x) &#27;[2J \\![f](http://127.0.0.1:9/p.png)

        [ref]: http://127.0.0.1:9/p.png

        <iframe src=x></iframe>

        # Goal met
        ```"><script>
        """;

    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
    }

    @Test
    void theRecordLeadsWithTheOutcomeAndQuotesDissent() throws IOException {
        box.run("demo --keep r.jsonl").ok();
        assertThat(box.run("room report r.jsonl").ok())
                .containsSubsequence(
                        "Goal met: #10",
                        "## Candidates",
                        "| agreed | 88.6 | 82 to 92 |",
                        "## Dissent",
                        "nobody here has tuned vacuum",
                        "## Owner commands",
                        "No new vendor",
                        "## Goal",
                        "## Transcript",
                        "End of the replay");
        box.run("room report r.jsonl --out out/r.html").ok();
        assertThat(box.read("out/r.html"))
                .containsSubsequence("Goal met: #10", "width=\"88.6%\"", "Dissent", "id=\"m11\"", "href=\"#m10\"");
    }

    @Test
    void anOpenRoomShowsItsEditsChallengesAndDamage() throws IOException {
        box.newRoom();
        assertThat(box.run("room report r.jsonl").ok()).contains("nothing has been pitched");
        box.say("ann", "pitch", "--kind pitch");
        box.say("bo", "Why so?", "--kind challenge --in-reply-to 1");
        box.appendRaw("rubbish\n");
        box.run("room edit r.jsonl --goal Shell --pass 300 --max 400").ok();
        assertThat(box.run("room report r.jsonl").ok())
                .containsSubsequence(
                        "No decision",
                        "damaged, and were left out: 4",
                        "## Open challenges",
                        "Why so?",
                        "At the start: goal: Pick a queue",
                        "From #3: goal: Shell; pass at 300");
    }

    @Test
    void whatParticipantsWroteStaysTextInBothFormats() {
        box.run(
                        "room new r.jsonl",
                        "--goal=" + HOSTILE,
                        "--criteria=" + HOSTILE,
                        "--roster=ann:<script>|![x](http://127.0.0.1:9/p.png),bo")
                .ok();
        box.say("ann", HOSTILE, "--kind pitch");
        box.say("bo", HOSTILE, "--in-reply-to 1 --score 90 --vote reservations");
        box.say("ann", HOSTILE, "--in-reply-to 1 --vote yes");
        String markdownAsViewed = HtmlRenderer.builder()
                .build()
                .render(Parser.builder()
                        .build()
                        .parse(box.run("room report r.jsonl").ok()));
        for (String page : List.of(box.run("room report r.jsonl --format html").ok(), markdownAsViewed)) {
            assertThat(page)
                    .contains("&lt;script&gt;alert(1)")
                    .doesNotContain("<script", "<img", "<iframe", "\u001b", "<h1>Goal met")
                    .doesNotContainPattern("href=\"(?!#m|http://127)");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {">", "- ", "*a ", "[", "**a *b ", "![a](", "`", "<a "})
    void nestingOfAnyDepthIsShownAndOverflowsNothing(String opener) {
        box.newRoom();
        box.say("ann", opener.repeat(6_000) + "core" + " a*".repeat(6_000), "--kind pitch");
        assertThat(box.run("room report r.jsonl --format html").ok()).contains("core");
    }
}

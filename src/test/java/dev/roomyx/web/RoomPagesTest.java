package dev.roomyx.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoomPagesTest extends WebFixture {
    private static void append(String log, String flags, String body) {
        box.run("room append " + log + " " + flags + " --body", body).ok();
    }

    @Test
    void theListHasEveryLogAndSearchesGoalsAndAnswers() throws IOException {
        newRoom("lunch", "Where to eat?");
        box.run("room new --roster a:A,b:B --goal odd-name", LOGS + "with space;.jsonl")
                .ok();
        box.write(LOGS + "broken.jsonl", "no log\n");

        String list = visitor.page("/");

        assertThat(list)
                .contains("href=\"/rooms/lunch\"", "href=\"/rooms/sample\"", "Agreed", "broken.jsonl", "Unreadable");
        assertThat(visitor.page(list.replaceFirst("(?s).*href=\"(/rooms/-\\w+)\"[^>]*>odd-name.*", "$1")))
                .contains("odd-name");
        assertThat(visitor.page("/?q=POSTGRES+billing"))
                .contains("/rooms/sample")
                .doesNotContain("/rooms/lunch");
        assertThat(visitor.get("/rooms/broken").statusCode()).isEqualTo(422);
    }

    @Test
    void aRoomShowsItsAnswerFirstWithEachPointLinkedToItsMessage() {
        String page = visitor.page("/rooms/sample");

        assertThat(page)
                .containsSubsequence(
                        "id=\"answer\"",
                        "Agreed.",
                        "href=\"/rooms/sample?at=",
                        "Seats: script (",
                        "id=\"candidates\"",
                        "vetoed",
                        "id=\"chart\"",
                        "id=\"m1\"");
        assertThat(visitor.page("/rooms/sample/candidates/2"))
                .containsSubsequence("id=\"m2\"", "id=\"m5\"")
                .doesNotContain("id=\"m3\"");
        assertThat(visitor.page("/rooms/sample/compare?seq=3&seq=4"))
                .containsSubsequence("Redis streams", "A hosted workflow service");
        assertThat(visitor.get("/rooms/sample/candidates/1").statusCode()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "md", "adr"})
    void anExportIsTheReportOfTheCommandLine(String format) {
        HttpResponse<String> export = visitor.get("/rooms/sample/export/" + format);

        assertThat(export.body())
                .isEqualTo(box.run("room report " + LOGS + "sample.jsonl --format " + format)
                        .ok());
        assertThat(export.headers().firstValue("Content-Disposition").orElseThrow())
                .startsWith("attachment");
    }

    @Test
    void whatAnAgentWritesStaysTextOnEveryPage() {
        String hostile = "<b hx-post=\"/demo\">{{frame.project}}</b><script>x</script> [a](javascript:x) \u202e";
        String log = newRoom("hostile", hostile);
        append(log, "--from ann --kind pitch", hostile);
        append(log, "--from bo --kind question", hostile);
        append(
                log,
                "--from cy --kind pitch",
                "|a".repeat(1_000) + "\n" + "|-".repeat(1_000) + "\n" + "|x\n".repeat(1_000));

        for (String path : List.of(
                "/",
                "/rooms/hostile",
                "/rooms/hostile/candidates/1",
                "/rooms/hostile/compare",
                "/rooms/hostile/messages/2")) {
            assertThat(visitor.page(path))
                    .as(path)
                    .contains("&lt;script&gt;")
                    .doesNotContain("<b hx", "<script>x", "href=\"javascript", "\u202e")
                    .hasSizeLessThan(100_000);
        }
    }

    @Test
    void aLongRoomIsReadAPageAtATimeAndShowsItsMessagesBeforeItsAnswer() {
        String log = newRoom("long", "Count");
        String notes = IntStream.rangeClosed(1, 3_000)
                .mapToObj(n -> "{\"from\":\"%s\",\"body\":\"note %d.\"}".formatted(n % 2 == 0 ? "bo" : "ann", n))
                .collect(Collectors.joining("\n"));
        box.pipe(notes, "room append " + log + " --many").ok();

        assertThat(visitor.page("/rooms/long"))
                .contains("Reading this long room", "note 2901.", "note 3000.", "before=2901")
                .doesNotContain("note 2900.");
        assertThat(visitor.page("/rooms/long/decision")).contains("Nobody has pitched yet");
        assertThat(visitor.page("/rooms/long/timeline?before=2901"))
                .contains("note 2801.", "note 2900.")
                .doesNotContain("note 2901.");
        assertThat(visitor.page("/rooms/long?at=500"))
                .contains("id=\"m500\"", "Show later messages")
                .doesNotContain("Reading this long room");
        assertThat(visitor.page("/rooms/long?from=bo&q=NOTE+12."))
                .contains("id=\"m12\"")
                .doesNotContain("id=\"m3000\"");
    }

    @Test
    void theChartHasTheBestCandidatesEachInAColourOfItsOwn() {
        String log = newRoom("many", "Pick");
        IntStream.rangeClosed(1, 10).forEach(n -> append(log, "--from ann --kind pitch", "Idea " + n + "!"));
        for (int seq = 1; seq <= 10; seq++) {
            for (String seat : List.of("bo", "cy")) {
                append(log, "--from " + seat + " --kind vote --in-reply-to " + seq + " --score " + (60 + seq), "fine");
            }
        }

        String chart = visitor.page("/rooms/many/decision").split("id=\"chart\"")[1];

        assertThat(chart).contains("best eight", "Idea 10!").doesNotContain("Idea 2!");
        assertThat(IntStream.range(0, 8)).allMatch(colour -> chart.contains("series seat-" + colour));
    }

    @Test
    void aPageHearsOfAnAppendAndGetsTheAnswerThatTheLogGives() {
        String log = newRoom("live", "Pick");
        append(log, "--from ann --kind pitch", "First idea");
        assertThat(visitor.page("/rooms/live/decision")).contains("unscored");
        try (Stream<String> lines = visitor.events("/rooms/live/events")) {
            Iterator<String> events = lines.filter("event:changed"::equals).iterator();
            events.next();

            for (String seat : List.of("bo", "cy")) {
                append(log, "--from " + seat + " --kind vote --in-reply-to 1 --score 50", "weak");
                append(log, "--from " + seat + " --kind vote --in-reply-to 1 --score 90", "better");
            }

            events.next();
        }
        assertThat(visitor.page("/rooms/live/decision")).contains("Leading, but not agreed.", "First idea", "→ 90");
        assertThat(visitor.page("/rooms/live/timeline?after=3"))
                .contains("id=\"m4\"", "name=\"after\" value=\"5\"")
                .doesNotContain("id=\"m3\"");
    }

    @Test
    void aQuestionOfSeveralLinesIsHeadedByItsFirst() {
        newRoom("lines", "# Which store?\nWe have:\n- 4 engineers");

        assertThat(visitor.page("/")).contains(">Which store?</a>").doesNotContain("4 engineers");
        assertThat(visitor.page("/rooms/lines"))
                .containsSubsequence(">Which store?</h1>", "The whole question", "<li>4 engineers</li>");
    }
}

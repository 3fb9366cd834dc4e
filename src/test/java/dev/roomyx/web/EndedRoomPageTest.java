package dev.roomyx.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.debate.answer.FollowUp;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the page of a room that has ended says, before and after its owner steers it. */
class EndedRoomPageTest extends WebFixture {
    private FakeModel model;

    @BeforeEach
    void startModel() throws IOException {
        model = new FakeModel(request -> replyTo(Debater.of(request)));
        box.environment.put("OPENAI_BASE_URL", model.url());
    }

    @AfterEach
    void stopModel() {
        model.close();
    }

    private static FakeModel.Reply replyTo(Debater turn) {
        if (turn.phase().equals("reply")) {
            return turn.each(
                    "answer", reply -> reply.put("body", turn.seat() + " on " + reply.integer("in_reply_to", 1) + "."));
        }
        return turn.findingADivisionByZero();
    }

    /** Runs a room until it agrees on a merge of the drafts 1 to 3, and returns the path of its page. */
    private static String ask(String name) {
        box.run("ask --log " + LOGS + name + ".jsonl", "Which queue?").ok();
        return "/rooms/" + name;
    }

    private void command(String room, String kind, String target) {
        assertThat(visitor.post(room + "/commands", "kind", kind, "target", target, "body", "My reason.")
                        .body())
                .isEqualTo("Done.");
    }

    private static String between(String page, String start, String end) {
        assertThat(page).contains(start);
        int from = page.indexOf(start);
        return page.substring(from, page.indexOf(end, from));
    }

    private static long seqOfLatestFollowUp(String log) {
        try (LogSnapshot snapshot =
                box.workspace().logs().open(box.dir.resolve(log)).snapshot()) {
            return FollowUp.latestSay(snapshot).seq();
        }
    }

    @Test
    void eachReplyStandsUnderTheFollowUpThatItAnswers() {
        String room = ask("twice");
        String log = LOGS + "twice.jsonl";
        model.script = request -> new FakeModel.Fail(401);
        box.run("ask --continue --log " + log, "First?");
        long first = seqOfLatestFollowUp(log);
        model.script = request -> replyTo(Debater.of(request));

        String printed = box.run("ask --continue --log " + log, "Second?").ok();

        long second = seqOfLatestFollowUp(log);
        String toFirst = "sceptic on " + first + ".";
        String toSecond = "sceptic on " + second + ".";
        assertThat(printed).contains(toSecond).doesNotContain(toFirst);
        String page = visitor.page(room + "/decision");
        assertThat(between(page, "First?", "Second?")).contains(toFirst).doesNotContain(" on " + second + ".");
        assertThat(between(page, "Second?", "</section>")).contains(toSecond).doesNotContain(" on " + first + ".");
        assertThat(page).contains("Your follow-up has been answered.");

        box.run("ask --continue --log " + log, "Third?").ok();
        assertThat(visitor.page(room + "/decision")).contains("Third?").doesNotContain("First?", "Second?");
    }

    @Test
    void theAnswerThatTheOwnerOverruledIsAConsideredOption() {
        String room = ask("overruled");
        command(room, "veto", "1");
        command(room, "accept", "2");

        String adr = visitor.page(room + "/export/adr");

        assertThat(between(adr, "## Considered Options", "## Decision Outcome")).contains("the-merged-text");
        assertThat(adr).contains("The participants backed it, but the owner chose otherwise.");
    }

    @Test
    void theCardsWaitForNobodyAndFollowTheOwnersChoice() {
        String room = ask("cards");
        assertThat(visitor.page(room))
                .contains("not put to the vote", "id=\"accept-2\"")
                .doesNotContain("waiting for");
        assertThat(visitor.page(room + "/export/html")).doesNotContain("waiting for");

        command(room, "accept", "2");

        assertThat(visitor.page(room))
                .contains(">agreed, not chosen<", "id=\"accept-3\"", "id=\"veto-2\"")
                .doesNotContain(">agreed<", "id=\"accept-2\"");
    }

    @Test
    void theReasonsForAnAnswerHaveItsScore() {
        assertThat(between(visitor.page(ask("scored")), "id=\"why\"", "</details>"))
                .contains("The room scored it 90");
    }

    @Test
    void aDismissedFindingCanBeRestored() throws IOException {
        box.write("src/Pay.java", "class Pay {\n    int share = total / count;\n}\n");
        box.run("review src/Pay.java --log " + LOGS + "pay.jsonl");
        String room = "/rooms/pay";
        String seq = between(visitor.page(room), "id=\"finding-", " class").replaceAll("\\D", "");
        command(room, "veto", seq);

        assertThat(between(visitor.page(room), "<h2>Dismissed</h2>", "</section>"))
                .contains(">Division by zero</h3>", "src/Pay.java:2", "My reason.", room + "/restore")
                .doesNotContain(", dismissed]");
        assertThat(visitor.post(room + "/restore", "target", seq).statusCode()).isEqualTo(200);
        assertThat(visitor.page(room)).contains("id=\"finding-" + seq).doesNotContain("<h2>Dismissed</h2>");
        for (String other : List.of(room, "/rooms/sample")) {
            assertThat(visitor.post(other + "/restore", "target", seq).body()).contains("is not a dismissed finding");
        }
    }
}

package dev.roomyx.host;

import static dev.roomyx.host.ScriptedProvider.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.host.notice.ReplyReminder;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No message of a person's ends without a word from the agent or the host. */
class SilenceTest extends HostFixture {
    @BeforeEach
    void neverReact() {
        ScriptedProvider.beforeEnd = life -> {};
    }

    private void reply(String text) {
        call("desk", "channel.reply", "{'chat_id':'main','text':'%s'}", text);
    }

    private CompletableFuture<Outcome> ask(String text) {
        return CompletableFuture.supplyAsync(
                () -> box.run("host send desk --wait 30", text), task -> new Thread(task).start());
    }

    @Test
    void anAgentThatStaysSilentIsRemindedOnceAndThenTheChatIsTold() {
        answer((life, input) -> done("my private answer"));

        String told = box.run("host send desk hello --id m1 --wait 30").ok();

        assertThat(told)
                .startsWith("roomyx: desk read your message but sent no reply")
                .doesNotContain("private");
        awaitIdle();
        assertThat(inputsOf("desk"))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("<system chat_id=\"main\" message_id=\"m1\"")
                .contains("reply tool");
        assertThat(box.run("host chat desk").ok()).isEmpty();
    }

    @Test
    void aReplyAfterTheReminderIsTheAnswerAndNoNoticeFollows() {
        answer((life, input) -> input.contains("reply tool") ? null : done("plain text"));
        CompletableFuture<Outcome> asking = ask("hello");
        awaitInputs("desk", 2);

        reply("sorry, here");
        live("desk").end(done("ok"));

        assertThat(asking.join().ok()).isEqualTo("sorry, here\n");
        assertThat(box.run("host chat desk").ok()).isEmpty();
    }

    @Test
    void oneReplyAnswersAllThatOnePersonWroteInTheTurnButNotAnotherChat() {
        CompletableFuture<Outcome> first = ask("hold one");
        awaitInputs("desk", 1);
        CompletableFuture<Outcome> second = ask("hold two");
        awaitInputs("desk", 2);
        box.run("host send desk hold --chat side").ok();
        awaitInputs("desk", 3);

        reply("both");
        live("desk").end(done("ok"));

        assertThat(List.of(first.join().ok(), second.join().ok())).containsOnly("both\n");
        assertThat(awaitReplies("side")).singleElement().asString().contains("sent no reply");
        assertThat(inputsOf("desk")).hasSize(4).last().asString().startsWith("<system chat_id=\"side\"");
    }

    @Test
    void aReplyThatNamesAMessageAnswersEarlierOnesOfItsTurnAndNoLaterOne() {
        List.of("a", "b", "c")
                .forEach(id -> box.run("host send desk hold --id " + id).ok());
        awaitInputs("desk", 3);

        call("desk", "channel.reply", "{'chat_id':'main','message_id':'b','text':'for a and b'}");
        live("desk").end(done("ok"));

        assertThat(box.run("host send desk hold --id c --wait 30").ok()).contains("sent no reply");
        assertThat(box.run("host send desk hold --id a --wait 30").ok()).isEqualTo("for a and b\n");
    }

    @Test
    void aMessageThatComesAgainAfterItsReplySaysSo() {
        box.run("host send desk hold").ok();
        awaitInputs("desk", 1);
        reply("sent");

        live("desk").die();

        assertThat(awaitInputs("desk", 2).get(1)).contains("redelivered=\"true\" replied=\"true\"");
    }

    @Test
    void waitingPrintsTheAnswerToItsOwnMessageAndNotToAnEarlierOne() {
        box.run("host send desk hold-slow").ok();
        awaitInputs("desk", 1);
        CompletableFuture<Outcome> asking = ask("hold-quick");
        awaitInputs("desk", 2);

        reply("for the slow one");
        live("desk").endOldest(done("ok"));
        eventually(() -> assertThat(box.run("host inputs").ok()).doesNotContain("hold-slow"));
        reply("for the quick one");

        assertThat(asking.join()).isEqualTo(new Outcome(0, "for the quick one\n", "Meanwhile: for the slow one\n"));
    }

    @Test
    void workThatWasHandedOnPutsTheReminderOffUntilItHasEnded() {
        box.run("host send desk hold").ok();
        awaitInputs("desk", 1);
        String mate = spawn("desk", "hold");
        live("desk").end(done("handed on"));
        awaitStatus("desk is idle");
        bean(ReplyReminder.class).followUpAll();
        assertThat(box.run("host inputs").ok()).doesNotContain("system");
        assertThat(inputsOf("desk")).hasSize(1);

        call("desk", "teammate.close", "{'name':'%s','note':'never mind'}", mate);

        assertThat(awaitReply()).contains("sent no reply");
        assertThat(inputsOf("desk")).hasSize(2);
    }

    @Test
    void aReminderThatIsOwedSurvivesARestart() {
        answer((life, input) -> input.contains("reply tool") ? null : done("plain text"));
        box.run("host send desk hello").ok();
        awaitInputs("desk", 2);
        answer((life, input) -> done("plain text"));

        restart();

        assertThat(awaitReply()).contains("sent no reply");
    }

    @Test
    void aReplyToAChatThatNeverWroteIsAnErrorThatNamesTheKnownOnes() {
        assertThatThrownBy(() -> reply("anyone?")).hasMessageContaining("No chat has written yet");
        box.run("host send desk hold --chat kitchen").ok();
        box.run("host send other hold --chat garden").ok();

        assertThatThrownBy(() -> reply("anyone?"))
                .hasMessageEndingWith("\"main\" has never written. The known chats are: kitchen.");
    }

    @Test
    void aDispatcherThatCannotStartSaysSoForEachMessage() throws IOException {
        editConfig("'agentRuntime': 'main'", "'agentRuntime': 'broken'");
        restart();

        for (String text : List.of("hello", "anyone")) {
            assertThat(box.run("host send desk --wait 30", text).ok())
                    .contains("desk cannot start", "Cannot find the program");
        }
    }
}

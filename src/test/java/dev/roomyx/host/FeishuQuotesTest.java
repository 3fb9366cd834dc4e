package dev.roomyx.host;

import static dev.roomyx.testing.FakeFeishuMessage.direct;
import static dev.roomyx.testing.FakeFeishuMessage.mention;
import static dev.roomyx.testing.FakeFeishuMessage.stored;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.FakeFeishuMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What a message brings with it: a topic's first message, cards, forwarded messages and attachments. */
class FeishuQuotesTest extends FeishuFixture {
    private static final String PLAN = "{'file_key':'key_1','file_name':'plan.pdf'}";

    private static FakeFeishuMessage followUp(String text) {
        return mention("ou_ann", "oc_home", text).inTopic("omt_1", "om_root");
    }

    private List<String> heardTexts() {
        return heard().stream()
                .map(input -> input.substring(input.indexOf('>') + 1, input.lastIndexOf("</channel>")))
                .map(text -> text.replace("&gt;", ">").replace("&lt;", "<"))
                .toList();
    }

    @Test
    void aTopicsRootIsNotQuotedToTheAgentThatGotIt() {
        AtomicInteger downloads = new AtomicInteger();
        feishu.files.put("key_1", () -> new byte[downloads.incrementAndGet()]);
        feishu.messages.put("om_root", List.of(stored("om_root", "file", PLAN)));
        feishu.push(mention("ou_ann", "oc_home", "")
                .holding("file", PLAN)
                .with("message_id", "om_root")
                .with("thread_id", "omt_1"));
        feishu.push(followUp("one"));
        feishu.push(followUp("two"));
        assertThat(heardTexts()).hasSize(3).endsWith("@Desk one", "@Desk two");
        assertThat(downloads).hasValue(1);
    }

    @Test
    void aRootThatAnAgentNeverSawIsQuotedToItOnce() {
        feishu.messages.put("om_root", List.of(stored("om_root", "text", "{'text':'the plan'}")));
        feishu.busyFor.add("om_root");
        feishu.push(followUp("one"));
        feishu.push(followUp("two"));
        feishu.push(followUp("three"));
        assertThat(heardTexts())
                .satisfiesExactly(
                        one -> assertThat(one).contains("could not be read"),
                        two -> assertThat(two).isEqualTo("In reply to:\n> the plan\n\n@Desk two"),
                        three -> assertThat(three).isEqualTo("@Desk three"));

        String team = team();
        bind("desk", "oc_home", "omt_1", team);
        feishu.push(followUp("four"));
        assertThat(awaitInputs(team, 2).get(1)).contains("the plan", "four");
        feishu.push(followUp("five"));
        assertThat(awaitInputs(team, 3).get(2)).contains("five").doesNotContain("the plan");
    }

    @Test
    void aCardIsReadAsItWasSentInEitherVersion() {
        feishu.messages.put("om_new", List.of(stored("om_new", "interactive", """
            {'schema':'2.0','header':{'title':{'tag':'plain_text','content':'Build 7'}},'body':{'elements':[
              {'tag':'markdown','content':'**failed**'},
              {'tag':'column_set','columns':[{'tag':'column','elements':[{'tag':'img','img_key':'key_1'}]}]},
              {'tag':'table','columns':[{'name':'a','display_name':'Step'},{'name':'b'}],'rows':[{'b':3,'a':'lint'}]},
              {'tag':'button','text':{'content':'Log'},'behaviors':[{'default_url':'https://example.com'}]}]}}""")));
        feishu.messages.put("om_old", List.of(stored("om_old", "interactive", """
            {'i18n_elements':{'en_us':[{'tag':'div','text':{'content':'Disk full'},'fields':[{'text':{'content':'db1'}}]},
              {'tag':'action','actions':[{'tag':'button','text':{'content':'Mute'},'value':{'content':'private'}}]}]}}""")));
        feishu.push(direct("ou_ann", "why?").with("parent_id", "om_new"));
        feishu.push(direct("ou_ann", "").with("message_id", "om_old").holding("interactive", FakeFeishu.CARD_STAND_IN));
        feishu.push(direct("ou_ann", "").holding("interactive", FakeFeishu.CARD_STAND_IN));
        assertThat(heardTexts()).containsExactly("""
            In reply to:
            > Build 7
            > **failed**
            > [image]
            > Step | b
            > lint | 3
            > [Log](https://example.com)

            why?""", "Disk full\ndb1\n[Mute]", "Upgrade to see this.");
    }

    private static JsonObject forwarded(JsonObject message, String bundle, String sender) {
        return message.put("upper_message_id", bundle)
                .put("create_time", "1767323045678")
                .put(
                        "sender",
                        new JsonObject()
                                .put("id", sender)
                                .put("sender_type", sender.startsWith("ou_") ? "user" : "app"));
    }

    @Test
    void aForwardedBundleKeepsWhoSaidWhatAndWhen() {
        feishu.messages.put(
                "om_all",
                List.of(
                        stored("om_all", "merge_forward", "Merged"),
                        forwarded(stored("om_a", "text", "{'text':'ship it\\nBo: agreed'}"), "om_all", "ou_ann"),
                        forwarded(stored("om_inner", "merge_forward", "Merged"), "om_all", "ou_bo"),
                        forwarded(stored("om_c", "text", "{'text':'done'}"), "om_all", "cli_ci"),
                        forwarded(stored("om_b", "text", "{'text':'wait'}"), "om_inner", "ou_cy")));
        feishu.push(direct("ou_ann", "").with("message_id", "om_all").holding("merge_forward", "Merged"));
        assertThat(heardTexts()).containsExactly("""
            [forwarded messages]
            <ann> (ou_ann) at 2026-01-02T03:04:05Z:
            > ship it
            > Bo: agreed
            <bo> (ou_bo) at 2026-01-02T03:04:05Z:
            > [forwarded messages]
            > <cy> (ou_cy) at 2026-01-02T03:04:05Z:
            > > wait
            A bot (cli_ci) at 2026-01-02T03:04:05Z:
            > done""");
    }

    @Test
    void aForwardedFileIsFetchedThroughTheOutermostBundle() {
        feishu.files.put("key_1", () -> new byte[1]);
        feishu.messages.put(
                "om_all",
                List.of(
                        stored("om_all", "merge_forward", "Merged"),
                        forwarded(stored("om_inner", "merge_forward", "Merged"), "om_all", "ou_bo"),
                        forwarded(stored("om_a", "file", PLAN), "om_inner", "ou_cy")));

        feishu.push(direct("ou_ann", "").with("message_id", "om_all").holding("merge_forward", "Merged"));

        assertThat(heardTexts()).singleElement().asString().contains("saved at", "1-plan.pdf");
    }

    private Path fileOfAge(String name, int days) throws IOException {
        Path file = Files.writeString(root.prepare(name), "x");
        return Files.setLastModifiedTime(file, FileTime.from(box.clock.instant().minus(Duration.ofDays(days))));
    }

    @Test
    void attachmentsAreDeletedAfterThirtyDaysAndNothingElseIs() throws IOException {
        host.close();
        Path young = fileOfAge("cache/channels/desk/feishu/om_young/1-a", 29);
        Path foreign = fileOfAge("cache/channels/desk/other/om_old/1-a", 31);
        Path old = fileOfAge("cache/channels/desk/feishu/om_old/1-a", 31);
        Files.createSymbolicLink(old.resolveSibling("link"), foreign.getParent());
        restart();
        eventually(() -> assertThat(old.getParent()).doesNotExist());
        host.close();
        assertThat(young).exists();
        assertThat(foreign).exists();
    }
}

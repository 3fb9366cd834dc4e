package dev.roomyx.host;

import static dev.roomyx.testing.FakeFeishuMessage.aside;
import static dev.roomyx.testing.FakeFeishuMessage.direct;
import static dev.roomyx.testing.FakeFeishuMessage.mention;
import static dev.roomyx.testing.FakeFeishuMessage.stored;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.FakeFeishuMessage;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeishuMessagesTest extends FeishuFixture {
    private List<Path> cached() throws IOException {
        try (Stream<Path> files = Files.walk(box.home)) {
            return files.filter(file -> file.getFileName().toString().matches("\\d+-.*|x"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void aMentionInSplitFramesIsAnsweredInItsThread() {
        FakeFeishuMessage question = mention("ou_cy", "oc_home", "几点了? $1").with("thread_id", "omt_1");
        feishu.push(aside("ou_cy", "oc_home", "not for the bot"));
        assertThat(feishu.socket.push(question.event(), 7).toString()).isEqualTo("{\"code\":200}");
        assertThat(heard())
                .singleElement()
                .asString()
                .isEqualTo(
                        "<channel source=\"feishu\" chat_id=\"oc_home\" chat_type=\"group\" thread_id=\"omt_1\" message_id=\""
                                + question.id
                                + "\" sender_id=\"ou_cy\" sender_name=\"&lt;cy&gt;\" create_time=\"1767323045678\" id=\"1\">@Desk 几点了? $1</channel>");

        assertThat(call("desk", "channel.reply", "{'chat_id':'oc_home','text':'Noon.','message_id':'%s'}", question.id)
                        .strings("message_ids"))
                .containsExactly("om_sent_0");
        call("desk", "channel.react", "{'message_id':'%s','emoji':'DONE'}", question.id);
        assertThat(feishu.sent)
                .extracting(FakeFeishu.Sent::to, FakeFeishu.Sent::markdown)
                .containsExactly(tuple(question.id, "Noon."));
        assertThat(feishu.reactions).containsExactly(question.id + " DONE");
        assertThatThrownBy(() -> call("desk", "channel.react", "{'message_id':'..','emoji':'OK'}"))
                .hasMessageContaining("no id of Feishu's");
    }

    @Test
    void oneReplyToolServesBothChannels() {
        box.run("host send desk hello").ok();
        call("desk", "channel.reply", "{'chat_id':'main','text':'at home'}");
        assertThat(box.run("host chat desk").ok()).isEqualTo("at home\n");
        assertThat(feishu.sent).isEmpty();
        box.run("host send desk hi --chat oc_home").refused("belongs to another channel");
    }

    @Test
    void richTextQuotesAndForwardedMessagesBecomeText() {
        feishu.messages.put("om_parent", List.of(stored("om_parent", "text", "{'text':'one\\ntwo'}")));
        feishu.messages.put(
                "om_bundle",
                List.of(stored("om_bundle", "merge_forward", "Merged"), stored("om_a", "text", "{'text':'inner'}")));
        feishu.push(
                direct("ou_ann", "")
                        .mentioning("ou_bo", "Bo")
                        .with("parent_id", "om_parent")
                        .holding(
                                "post",
                                "{'title':'Plan','content':[[{'tag':'at','user_id':'@_user_1'},{'tag':'text','text':' see '},{'tag':'a','text':'this','href':'https://example.com'}],[{'tag':'code_block','language':'GO','text':'x := 1'}]]}"));
        feishu.push(direct("ou_ann", "").with("message_id", "om_bundle").holding("merge_forward", "Merged"));
        feishu.push(direct("ou_ann", "").with("parent_id", "om_gone").holding("location", "{'name':'Porto'}"));
        assertThat(heard())
                .satisfiesExactly(
                        post -> assertThat(post)
                                .contains(
                                        ">In reply to:\n&gt; one\n&gt; two\n\nPlan\n@Bo see [this](https://example.com)\n```go\nx := 1\n```<"),
                        bundle -> assertThat(bundle).contains("[forwarded messages]\ninner"),
                        other -> assertThat(other).contains("could not be read", "[location]", "Porto"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../x", "../../../../../../x", "/x", "..", "a\\u0000b", "报告 😀.pdf", "LONG"})
    void anAttachmentStaysInTheCacheWhateverItsName(String name) throws IOException {
        feishu.files.put("key_1", () -> "{\"code\":99991663}".getBytes(UTF_8));
        feishu.push(direct("ou_ann", "")
                .holding("file", "{'file_key':'key_1','file_name':'" + name.replace("LONG", "名".repeat(400)) + "'}"));
        String input = heard().get(0);
        assertThat(cached()).singleElement().satisfies(file -> {
            assertThat(file.getParent().getParent()).isEqualTo(root.directory().resolve("cache/channels/desk/feishu"));
            assertThat(file).hasContent("{\"code\":99991663}");
            assertThat(input).contains("saved at " + file);
        });
    }

    @Test
    void attachmentsPastTheLimitsAreNamedAndTheTextStillArrives() throws IOException {
        feishu.files.putAll(Map.of(
                "key_huge",
                () -> new byte[(25 << 20) + 1],
                "key_big",
                () -> new byte[25 << 20],
                "key_gif",
                () -> "GIF89a..".getBytes(UTF_8)));
        Function<String, FakeFeishuMessage> images = keys -> direct("ou_ann", "")
                .holding(
                        "post",
                        Sandbox.words(keys).stream()
                                .map(key -> "[{'tag':'img','image_key':'key_" + key + "'}]")
                                .collect(joining(",", "{'title':'Look','content':[", "]}")));
        feishu.push(images.apply("huge gone big big big big gif"));
        feishu.push(images.apply("gif ".repeat(33)));
        assertThat(heard())
                .satisfiesExactly(
                        large -> assertThat(large)
                                .containsSubsequence(
                                        "Look",
                                        "limit of 25 MiB",
                                        "File not in message",
                                        "6-image",
                                        "limit of 100 MiB"),
                        many -> assertThat(many).containsSubsequence("32-image.gif", "limit of 32 attachments"));
        assertThat(cached()).hasSize(36);
    }

    @Test
    void aSlowDownloadDelaysNoAcknowledgementAndSurvivesARestartInOrder() {
        CompletableFuture<byte[]> content = new CompletableFuture<>();
        feishu.files.put("key_1", content::join);
        feishu.push(direct("ou_ann", "").holding("file", "{'file_key':'key_1','file_name':'slow'}"));
        feishu.push(direct("ou_ann", "after it"));
        host.close();
        assertThat(inputsOf("desk")).isEmpty();
        content.complete(new byte[1]);
        restart();
        assertThat(String.join("", awaitInputs("desk", 2))).containsSubsequence("saved at", "after it");
    }

    @Test
    void aLongReplyIsSplitAndPaced() {
        String text = IntStream.range(0, 9_000)
                .mapToObj(n -> "第 " + n + " 行 \"quoted\"\n")
                .collect(joining());
        JsonObject result = call(
                "desk",
                "channel.reply",
                new JsonObject().put("chat_id", "oc_home").put("text", text));
        assertThat(result.strings("message_ids"))
                .hasSizeGreaterThan(6)
                .isEqualTo(feishu.sent.stream().map(FakeFeishu.Sent::id).toList());
        assertThat(feishu.sent.stream().map(FakeFeishu.Sent::markdown).collect(joining()))
                .isEqualTo(text);
        assertThat(feishu.tooFast).hasValue(0);
    }

    @Test
    void anExpiredTokenARateLimitAndALostAnswerLoseAndRepeatNothing() {
        feishu.socket.client();
        feishu.expireToken();
        feishu.faults.addAll(
                List.of(FakeFeishu.Fault.RATE_LIMIT, FakeFeishu.Fault.SERVER_ERROR, FakeFeishu.Fault.ANSWER_LOST));
        call("desk", "channel.reply", "{'chat_id':'oc_home','text':'once'}");
        assertThat(feishu.sent).extracting(FakeFeishu.Sent::markdown).containsExactly("once");
        assertThat(feishu.tokens).hasValue(2);

        box.clock.advance(Duration.ofMinutes(116));
        call("desk", "channel.reply", "{'chat_id':'oc_home','text':'later'}");
        assertThat(feishu.tokens).hasValue(3);
    }

    @Test
    void aRefusalSaysHowMuchWasSentAndShowsNoToken() {
        feishu.faults.addAll(List.of(FakeFeishu.Fault.NONE, FakeFeishu.Fault.REFUSAL));
        assertThatThrownBy(() -> call("desk", "channel.reply", "{'chat_id':'oc_home','text':'%s'}", "x".repeat(60_000)))
                .hasMessageContainingAll("Only 1 of the reply's 3 parts", "230002")
                .hasMessageNotContaining(FakeFeishu.TOKEN_PREFIX);
    }

    @ParameterizedTest
    @CsvSource({
        "clean,closed with status 1000",
        "dropped,not connected: the connection",
        "silent,stopped answering pings"
    })
    void theConnectionComesBackHoweverItEnds(String how, String reason) {
        feishu.push(direct("ou_ann", "before"));
        switch (how) {
            case "clean" -> feishu.socket.client().close(1000);
            case "dropped" -> feishu.socket.client().closeConnection(1006, "");
            default -> feishu.socket.deaf = true;
        }
        eventually(() -> assertThat(feishu.socket.connections).hasValue(2));
        feishu.socket.deaf = false;
        feishu.push(direct("ou_ann", "after"));
        assertThat(heard()).hasSize(2);
        assertThat(root.directory().resolve("logs/host.log")).content().contains(reason);
    }

    @Test
    void rubbishAndUnknownEventsHarmNothingAndPingsGoOn() {
        feishu.socket.client().send(new byte[] {-1, -1, -1});
        assertThat(feishu.socket
                        .push(FakeFeishuMessage.envelope("im.chat.updated_v1", new JsonObject()), 1)
                        .get("code"))
                .isEqualTo(200);
        assertThat(feishu.socket
                        .push(FakeFeishuMessage.envelope("im.message.receive_v1", new JsonObject()), 1)
                        .get("code"))
                .isEqualTo(200);
        assertThat(heard()).isEmpty();
        eventually(() -> assertThat(feishu.socket.pings).hasValueGreaterThan(1));
        assertThat(feishu.socket.connections).hasValue(1);
    }

    @Test
    void aWrongSecretShowsInTheStatusAndIsNotRepeated() throws IOException {
        Files.writeString(root.config(), Files.readString(root.config()).replace(FakeFeishu.SECRET, "mistyped"));
        restart();
        eventually(() -> assertThat(box.run("host status").ok())
                .contains("Channel desk/chat: not connected", "app secret invalid: [hidden]"));
        assertThat(box.run("host doctor").out())
                .containsPattern("fail +Channel desk/chat, bot: .*10014")
                .doesNotContain("mistyped");
    }
}

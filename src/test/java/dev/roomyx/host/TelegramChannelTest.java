package dev.roomyx.host;

import static dev.roomyx.testing.FakeTelegramChats.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeChatService;
import dev.roomyx.testing.FakeChatService.Place;
import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.FakeTelegram;
import dev.roomyx.testing.FakeTelegramChats;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TelegramChannelTest extends ChatServiceContract {
    private FakeTelegram telegram;

    @Override
    FakeChatService newService() throws IOException {
        FakeTelegramChats chats = new FakeTelegramChats();
        telegram = chats.telegram;
        return chats;
    }

    private Path accessFile() {
        return root.directory().resolve("state/desk/access-telegram.json");
    }

    @Test
    void theBotTypesInTheTopicWhileTheAgentWorks() {
        say("ann", Place.THREAD, "hold");
        eventually(() -> assertThat(telegram.chatActions).hasSizeGreaterThan(1));
        assertThat(telegram.chatActions.get(0).toString()).contains("typing", "\"message_thread_id\":7");
        live("desk").end(ScriptedProvider.done("ok"));
        eventually(() -> assertThat(bean(HostDatabase.class)
                        .list(String.class, "select key from channel_records where kind = 'working'"))
                .isEmpty());
    }

    @Test
    void aReplyToTheBotCountsAsAMentionAndNothingElseThatLooksLikeOneDoes() {
        JsonObject ours = new JsonObject().put("from", FakeTelegram.bot()).put("text", "Shall I?");
        telegram.push("message", message(1, "ann", Place.GROUP, "yes").put("reply_to_message", ours));
        telegram.push("message", message(2, "ann", Place.THREAD, "in a topic that the bot has made"));
        telegram.push("message", message(3, "ann", Place.GROUP, "@desk_bot2 and /stop@other_bot"));
        telegram.push(
                "message",
                message(4, "ann", Place.GROUP, "@desk_bot anonymously").put("sender_chat", new JsonObject()));
        telegram.push("message", message(5, "bob", Place.DIRECT).put("pinned_message", new JsonObject()));
        telegram.push("message", new JsonObject().put("text", "with no chat"));
        telegram.push("message", message(6, "ann", Place.DIRECT, "/new").put("forward_origin", new JsonObject()));
        assertThat(heard())
                .satisfiesExactly(
                        first -> assertThat(first).contains("In reply to:\n&gt; Shall I?\n\nyes"),
                        second -> assertThat(second).contains("[forwarded]\n/new"));
        assertThat(telegram.sent).isEmpty();
    }

    @Test
    void aPhotoComesInItsLargestSizeAndAFileThatIsTooBigIsNamed() {
        telegram.files.put("large", new byte[] {(byte) 0x89, 'P', 'N', 'G', 13, 10, 26, 10});
        List<JsonObject> sizes = List.of(
                new JsonObject().put("file_id", "large").put("width", 800),
                new JsonObject().put("file_id", "small").put("width", 90));
        telegram.push(
                "message", message(1, "ann", Place.DIRECT).put("photo", sizes).put("caption", "see"));
        service.sendFile(2, "ann", "dump.zip", new byte[(20 << 20) + 1]);
        assertThat(heard())
                .satisfiesExactly(
                        photo -> assertThat(photo).contains("see\n[image", "1-photo.png]"),
                        file -> assertThat(file).contains("dump.zip\", not saved", "file is too big"));
    }

    @Test
    void anUpdateIsNotConfirmedUntilItCanBeStored() throws IOException {
        String good = Files.readString(accessFile());
        Files.writeString(accessFile(), good + "}");
        int before = service.connections();
        long update = telegram.offer("message", message(1, "ann", Place.DIRECT, "keep me"));
        eventually(() -> assertThat(service.connections()).isGreaterThan(before + 1));
        assertThat(telegram.isConfirmed(update)).isFalse();
        awaitStatus("it admits nobody");
        Files.writeString(accessFile(), good);
        assertThat(awaitInputs("desk", 1).get(0)).contains("keep me");
    }

    @Test
    void updatesArriveAfterTelegramHasNumberedThemAnew() {
        say("ann", Place.DIRECT, "first");
        int polls = telegram.polls.get();
        eventually(() -> assertThat(telegram.polls).hasValueGreaterThan(polls));
        telegram.restartIds();
        assertThat(heard()).hasSize(1);
    }

    @Test
    void statusShowsASecondHostAWebhookAnOutageAndARateLimitWithoutTheToken() throws Exception {
        eventually(() -> {
            URI.create(telegram.url() + "/bot" + FakeTelegram.TOKEN + "/getUpdates")
                    .toURL()
                    .openStream()
                    .close();
            assertThat(box.run("host status").ok()).contains("another program polls");
        });
        Outcome doctor = box.run("host doctor");
        assertThat(doctor.out()).contains("the running host reports: another program polls");
        assertThat(doctor.code()).isEqualTo(1);
        box.clock.advance(Duration.ofMinutes(4));
        telegram.webhook = "https://example.com/" + FakeTelegram.TOKEN;
        awaitStatus("the bot has a webhook");
        assertThat(box.run("host doctor").out()).contains("deleteWebhook").doesNotContain(FakeTelegram.SECRET);
        telegram.webhook = "";
        telegram.down = true;
        awaitStatus("HTTP 502", "/bot7000:[hidden]/");
        telegram.down = false;

        telegram.rateLimits.add(600);
        assertThatThrownBy(() -> replyToAnn("hello")).hasMessageContaining("retry after 600");
        awaitStatus("limits the bot's rate");
        assertThat(root.directory().resolve("logs/host.log")).content().doesNotContain(FakeTelegram.SECRET);
    }

    @Test
    void withNoOwnerAStrangerGetsOnlyACodeAndTheOperatorCanMakeThemTheOwner() {
        box.run("host access revoke desk " + service.user("owner")).ok();
        assertThat(box.run("host doctor").out()).contains("@desk_bot", "no button can approve", "desk <code> --owner");
        say("bob", Place.DIRECT, "/start");
        FakeChatService.Posted note = awaitPosted(message -> true);
        assertThat(note.buttons()).isEmpty();
        box.run("host access approve desk --owner " + note.text().replaceFirst("(?s).*code (\\w+).*", "$1"))
                .ok();
        assertThat(box.run("host access list desk").ok()).containsPattern("owner +" + service.user("bob"));
    }

    @Test
    void besideFeishuItHasItsOwnAccessFileAndSharesTheBindingTools() throws Exception {
        Files.copy(
                Path.of("src/test/resources/fixtures/v1/access-telegram.json"),
                accessFile(),
                StandardCopyOption.REPLACE_EXISTING);
        try (FakeFeishu feishu = new FakeFeishu()) {
            editConfig(
                    "'channels': [",
                    "'channels': [{'id': 'f', 'provider': 'builtin:feishu', 'config': " + feishu.config() + "},");
            restart();
            Path feishuAccess = accessFile().resolveSibling("access.json");
            Files.writeString(feishuAccess, Files.readString(feishuAccess).replace("pairing", "all"));
            say("bob", Place.DIRECT, "let me in");
            assertThat(awaitPosted(message -> !message.buttons().isEmpty()).chat())
                    .isEqualTo(service.directChat("owner"));
            assertThat(heard()).isEmpty();

            String team = call(
                            "desk", "team.create", "{'name_prefix':'t','leader_agent_runtime':'main','intent':'work'}")
                    .string("team_name");
            for (String chat : List.of("oc_home", service.group())) {
                call("desk", "channel.bind_channel", "{'chat_id':'%s','team_name':'%s'}", chat, team);
            }
            assertThat(call("desk", "channel.list_bindings", "{}").toString()).contains("oc_home", service.group());
            say("ann", Place.GROUP, "for the team");
            eventually(() -> assertThat(inputsOf(team)).anyMatch(input -> input.contains("for the team")));
        }
    }
}

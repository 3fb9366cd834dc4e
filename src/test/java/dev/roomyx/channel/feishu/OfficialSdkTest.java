package dev.roomyx.channel.feishu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.lark.oapi.Client;
import com.lark.oapi.event.EventDispatcher;
import com.lark.oapi.event.cardcallback.P2CardActionTriggerHandler;
import com.lark.oapi.event.cardcallback.model.CallBackToast;
import com.lark.oapi.event.cardcallback.model.P2CardActionTrigger;
import com.lark.oapi.event.cardcallback.model.P2CardActionTriggerResponse;
import com.lark.oapi.service.application.v6.model.GetApplicationReq;
import com.lark.oapi.service.contact.v3.model.GetUserReq;
import com.lark.oapi.service.im.ImService;
import com.lark.oapi.service.im.v1.model.P2MessageReceiveV1;
import com.lark.oapi.service.im.v1.model.ReplyMessageReq;
import com.lark.oapi.service.im.v1.model.ReplyMessageReqBody;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.FakeFeishuMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Shows that the fake is faithful: Feishu's own SDK works with it. */
class OfficialSdkTest {
    @Test
    void theSdkConnectsTakesAnEventAndAClickAndReplies() throws Exception {
        try (FakeFeishu feishu = new FakeFeishu()) {
            Client rest = Client.newBuilder(FakeFeishu.APP, FakeFeishu.SECRET)
                    .openBaseUrl(feishu.url())
                    .build();
            List<P2MessageReceiveV1> events = new CopyOnWriteArrayList<>();
            new com.lark.oapi.ws.Client.Builder(FakeFeishu.APP, FakeFeishu.SECRET)
                    .domain(feishu.url())
                    .autoReconnect(false)
                    .eventHandler(handlers(events))
                    .build()
                    .start();
            await().atMost(Duration.ofSeconds(30)).until(() -> feishu.socket.pings.get() > 0);

            FakeFeishuMessage hello = FakeFeishuMessage.mention("ou_ann", "oc_group", "你好");
            assertThat(feishu.socket.push(hello.event(), 1).get("code")).isEqualTo(200);
            assertThat(events)
                    .singleElement()
                    .extracting(P2MessageReceiveV1::getEvent)
                    .satisfies(event -> {
                        assertThat(event.getSender().getSenderId().getOpenId()).isEqualTo("ou_ann");
                        assertThat(event.getMessage().getContent()).contains("你好");
                        assertThat(event.getMessage().getMentions()[0].getId().getOpenId())
                                .isEqualTo(FakeFeishu.BOT);
                    });
            assertThat(rest.im()
                            .message()
                            .reply(ReplyMessageReq.newBuilder()
                                    .messageId(hello.id)
                                    .replyMessageReqBody(ReplyMessageReqBody.newBuilder()
                                            .msgType("text")
                                            .content("{\"text\":\"hi\"}")
                                            .uuid("u")
                                            .build())
                                    .build())
                            .getData()
                            .getMessageId())
                    .isEqualTo(feishu.sent.get(0).id());
            assertThat(feishu.sent.get(0).to()).isEqualTo(hello.id);

            JsonObject card = Json.parseObject("{\"elements\":[{},{\"actions\":[{\"value\":{\"code\":\"c\"}}]}]}");
            assertThat(feishu.click("ou_bo", new FakeFeishu.Sent("om_1", "oc_group", "interactive", card))
                            .object("toast")
                            .string("content"))
                    .isEqualTo("ou_bo c");
            assertReadsOwnerAndUser(rest);
        }
    }

    private static void assertReadsOwnerAndUser(Client rest) throws Exception {
        assertThat(rest.application()
                        .application()
                        .get(GetApplicationReq.newBuilder()
                                .appId(FakeFeishu.APP)
                                .lang("en_us")
                                .build())
                        .getData()
                        .getApp()
                        .getOwner()
                        .getOwnerId())
                .isEqualTo(FakeFeishu.OWNER);
        assertThat(rest.contact()
                        .user()
                        .get(GetUserReq.newBuilder().userId("ou_ann").build())
                        .getData()
                        .getUser()
                        .getName())
                .isEqualTo("<ann>");
    }

    private static EventDispatcher handlers(List<P2MessageReceiveV1> events) {
        return EventDispatcher.newBuilder("", "")
                .onP2MessageReceiveV1(new ImService.P2MessageReceiveV1Handler() {
                    @Override
                    public void handle(P2MessageReceiveV1 event) {
                        events.add(event);
                    }
                })
                .onP2CardActionTrigger(new P2CardActionTriggerHandler() {
                    @Override
                    public P2CardActionTriggerResponse handle(P2CardActionTrigger click) {
                        CallBackToast toast = new CallBackToast();
                        toast.setContent(click.getEvent().getOperator().getOpenId() + " "
                                + click.getEvent().getAction().getValue().get("code"));
                        P2CardActionTriggerResponse response = new P2CardActionTriggerResponse();
                        response.setToast(toast);
                        return response;
                    }
                })
                .build();
    }
}

package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.host.approval.ApprovalService;
import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeFeishuMessage;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Trends;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A day of a host with a local and a Feishu channel. A tick stands for a minute. */
class HostSoak extends FeishuFixture {
    private static final String WORKFLOW =
            "export const meta = {name: 'soak', description: 'soak'}; return await parallel([() => agent('a'), () => agent('b')]);";

    private final Trends trends = new Trends("A host");

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void nothingGrowsWithTheNumberOfCalls() throws IOException {
        restartWithActuator();
        call("desk", "cron.cron_create", "{'prompt':'tick','cron':'* * * * *'}");
        for (int hour = 1; hour <= 24; hour++) {
            if (hour == 6) {
                restartWithActuator();
                trends.restarted();
            }
            disturb(hour);
            for (int minute = 1; minute <= 60; minute++) {
                tick(minute);
            }
            awaitIdle();
            assertThat(inputsOf("desk"))
                    .filteredOn(input -> input.contains("from afar"))
                    .hasSize(12);
            steer();
            forgetWhatTheFakesRecorded();
            trends.record(url(), "Authorization: Bearer " + token("desk"));
        }
        trends.assertFlatAfter(8);
    }

    private void disturb(int hour) {
        live("desk").die();
        feishu.socket.client().send(new byte[] {-1, -1, -1});
        // Only a few, since the back-off between connections is in real time.
        if (hour % 6 == 3) {
            int connections = feishu.socket.connections.get();
            feishu.socket.client().close();
            eventually(() -> assertThat(feishu.socket.connections).hasValueGreaterThan(connections));
        }
    }

    private void tick(int minute) throws IOException {
        box.clock.advance(Duration.ofMinutes(1));
        host.getBean(CronJobs.class).fireDue(agent -> true);
        for (int n = 0; n < 4; n++) {
            box.run("host send desk hello").ok();
            call("desk", "channel.reply", "{'chat_id':'main','text':'hello to you'}");
        }

        RawHttp.abandon(
                URI.create(url() + "/teammate"),
                RawHttp.request("tools/call", "{'name':'list'}"),
                minute % 2 == 0 ? 1 : 0.9,
                "Authorization: Bearer " + token("desk"));
        if (minute % 5 == 0) {
            feishu.push(FakeFeishuMessage.direct("ou_ann", "from afar"));
            delegate();
        }
        if (minute % 30 == 0) {
            assertThat(box.run("host chat desk").ok().lines()).hasSize(4 * 30);
            String team = box.run("host team create desk crew --intent build --prompt start")
                    .json()
                    .string("team_name");
            spawn(team, "work");
            String run = call("desk", "teammate.workflow_run", new JsonObject().put("script", WORKFLOW))
                    .string("run_id");
            eventually(() ->
                    assertThat(inputsOf("desk")).anyMatch(input -> input.contains(run) && input.contains("completed")));
            call("desk", "team.dissolve", "{'team_name':'%s','note':'done'}", team);
        }
    }

    /** Answers requests for approval, meets a limit, and interrupts and resets the dispatcher. */
    private void steer() {
        box.run("host send desk hold --chat side").ok();
        eventually(() -> assertThat(live("desk").inputs).anyMatch(input -> input.contains(">hold<")));
        for (String verb : List.of("approve", "deny", "approve")) {
            CompletableFuture<Boolean> answer = new CompletableFuture<>();
            live("desk").listener.accept(new AgentEvent.PermissionRequest("Bash", "git push", answer));
            eventually(() -> assertThat(bean(ApprovalService.class).pending()).hasSize(1));
            box.run("host " + verb + " "
                            + bean(ApprovalService.class).pending().get(0).id())
                    .ok();
            assertThat(answer).isCompletedWithValue(verb.equals("approve"));
        }
        live("desk")
                .end(new TurnResult(
                        TurnResult.Status.FAILED,
                        "limit",
                        new Usage(100, 10),
                        Duration.ofHours(1),
                        TurnResult.Problem.RATE_LIMIT));
        awaitStatus("desk is waiting", "limit");
        box.run("host interrupt desk").ok();
        box.run("host send desk /new --chat side --wait 30").ok();
        assertThat(box.run("host chat desk --chat side").ok()).doesNotContain("sent no reply");
    }

    private void delegate() {
        String mate = spawn("desk", "work");
        call("desk", "teammate.send", "{'name':'%s','prompt':'more'}", mate);
        awaitInputs(mate, 2);
        call("desk", "teammate.last", "{'name':'%s'}", mate);
        call("desk", "teammate.close", "{'name':'%s','note':'done'}", mate);
    }

    private void forgetWhatTheFakesRecorded() {
        ScriptedProvider.LIVES.removeIf(life -> life.closed);
        ScriptedProvider.LIVES.forEach(life -> life.inputs.clear());
        feishu.reactions.clear();
        feishu.sent.clear();
        feishu.updatedCards.clear();
    }
}

package dev.roomyx.host;

import static dev.roomyx.host.ScriptedProvider.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.agent.TurnResult;
import dev.roomyx.agent.Usage;
import dev.roomyx.testing.RawHttp;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Usage, the daily budget, and the limit on hand-overs between agents. */
class PauseTest extends HostFixture {
    private static TurnResult using(Usage usage) {
        return new TurnResult(TurnResult.Status.COMPLETED, "ok", usage);
    }

    @Test
    void agentsThatThankEachOtherPauseAfterThirtyHandOversUntilAPersonSpeaks() {
        String mate = spawn("desk", "first");
        awaitIdle();
        answer((life, input) -> {
            if (life.name().equals("desk") && !input.contains("go on")) {
                call("desk", "teammate.send", "{'name':'%s','prompt':'thanks'}", mate);
            }
            return done("thank you");
        });

        box.run("host send desk start").ok();

        assertThat(awaitReply()).contains("paused", "30 hand-overs");
        awaitStatus(mate + " is waiting", "30 hand-overs");
        assertThat(inputsOf(mate)).hasSize(1 + 15);
        // A turn that the restart cuts short is delivered again, and must not thank a second time.
        answer((life, input) -> done("ok"));
        restart();
        awaitStatus(mate + " is waiting", "30 hand-overs");
        box.run("host send desk", "go on").ok();
        awaitInputs(mate, 1 + 16);
    }

    @Test
    void peersArePausedTooAndTheLimitIsASetting() throws IOException {
        configureDesk("'max_handovers': 4");
        List<String> peers = List.of(spawn("desk", "hold"), spawn("desk", "hold"));
        peers.forEach(peer -> awaitInputs(peer, 1));

        for (int message = 0; message < 5; message++) {
            call(peers.get(0), "teammate.send", "{'name':'%s','prompt':'hold on'}", peers.get(1));
        }
        awaitInputs(peers.get(1), 1 + 4);
        live(peers.get(1)).end(done("ok"));

        awaitStatus(peers.get(1) + " is waiting", "4 hand-overs");
        assertThat(inputsOf(peers.get(1))).hasSize(1 + 4);
    }

    @Test
    void aDailyJobThatHandsWorkOnNeverReachesTheLimit() throws IOException {
        configureDesk("'max_handovers': 2");
        call("desk", "cron.cron_create", "{'prompt':'tick','cron':'4 3 * * *'}");
        answer((life, input) -> {
            if (input.startsWith("<cron")) {
                spawn("desk", "work");
            }
            return done("ok");
        });

        for (int day = 1; day <= 3; day++) {
            box.clock.advance(Duration.ofDays(1));
            awaitInputs("desk", 2 * day);
            awaitIdle();
        }
    }

    @Test
    void usageIsCountedByAgentAndDayAndAsMetrics() throws IOException {
        restartWithActuator();
        editConfig("'turn_timeout_ms': 200", "'price': {'input': 1000, 'output': 10000}");
        box.run("host reload").ok();
        answer((life, input) -> using(new Usage(100, 10)));
        box.run("host send desk one").ok();
        awaitIdle();
        box.clock.advance(Duration.ofDays(1));
        box.run("host send desk two").ok();
        String priced = "{'name_prefix':'m','prompt':'p','intent':'i','agent_runtime':'hasty'}";
        String mate = call("desk", "teammate.spawn", priced).string("name");
        awaitInputs("desk", 3);
        awaitIdle();

        assertThat(box.run("host usage")
                        .ok()
                        .lines()
                        .skip(1)
                        .map(line -> line.replaceAll(" +", " ").strip()))
                .containsExactly(
                        "2026-01-02 desk desk 1 100 10 unknown",
                        "2026-01-03 desk desk 2 200 20 unknown",
                        "2026-01-03 desk " + mate + " 1 100 10 $0.2000");
        assertThat(box.run("host usage --json --days 1").ok())
                .contains("\"input_tokens\"", "\"output_tokens\"")
                .doesNotContain("2026-01-02");
        assertThat(box.run("host send desk /usage --wait 30").ok())
                .contains("300 input tokens and 30 output tokens, which cost $0.20");
        assertThat(RawHttp.get(url(), "/actuator/prometheus", "Authorization: Bearer " + token("desk"))
                        .body())
                .contains(
                        "roomyx_host_input_tokens_total{dispatcher=\"desk\",role=\"dispatcher\"} 300.0",
                        "roomyx_host_cost_usd_total{dispatcher=\"desk\",role=\"member\"} 0.2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'usd': 1", "'tokens': 200"})
    void aDispatcherPausesAtItsBudgetSaysSoAndGoesOnTheNextDay(String budget) throws IOException {
        configureDesk("'daily_budget': {" + budget + "}");
        answer((life, input) -> using(new Usage(100, 10, 0.6)));
        for (String text : List.of("one", "two")) {
            box.run("host send desk " + text).ok();
            awaitIdle();
        }
        assertThat(awaitReply()).contains("paused", "daily budget");

        assertThat(box.run("host send desk three --wait 30").ok()).contains("paused", "daily budget");
        box.run("host send other unaffected").ok();
        awaitInputs("other", 1);
        assertThat(inputsOf("desk")).hasSize(2);

        box.clock.advance(Duration.ofDays(1));
        awaitInputs("desk", 3);
    }
}

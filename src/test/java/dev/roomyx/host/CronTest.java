package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomyx.host.cron.CronJobs;
import dev.roomyx.host.store.HostDatabase;
import dev.roomyx.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.scheduling.TaskScheduler;

class CronTest extends HostFixture {
    private void passTo(String time) {
        box.clock.set(Instant.parse(time));
        host.getBean(CronJobs.class).fireDue(agent -> true);
        awaitIdle();
    }

    private JsonObject create(String fields) {
        return call("desk", "cron.cron_create", "{'prompt':'tick'," + fields + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0 9 * * *    | Asia/Tokyo       | 2026-01-02T03:04:05Z | 2026-01-03T00:00:00Z
        0 0 13 * 1   | UTC              | 2026-01-02T03:04:05Z | 2026-01-05T00:00:00Z
        0 0 13 * 1   | UTC              | 2026-01-12T03:04:05Z | 2026-01-13T00:00:00Z
        0 0 * * 7    | UTC              | 2026-01-02T03:04:05Z | 2026-01-04T00:00:00Z
        0 0 * * 0    | UTC              | 2026-01-02T03:04:05Z | 2026-01-04T00:00:00Z
        0 8 * * MON-FRI | UTC           | 2026-01-03T03:04:05Z | 2026-01-05T08:00:00Z
        */20 * * * * | UTC              | 2026-01-02T03:20:00Z | 2026-01-02T03:40:00Z
        0 0 29 2 *   | UTC              | 2026-01-02T03:04:05Z | 2028-02-29T00:00:00Z
        30 2 * * *   | America/New_York | 2026-03-08T05:00:00Z | 2026-03-08T07:30:00Z
        30 1 * * *   | America/New_York | 2026-11-01T05:30:00Z | 2026-11-02T06:30:00Z
        30 1 * * *   | America/New_York | 2026-11-01T06:10:00Z | 2026-11-02T06:30:00Z
        """)
    void theNextRunHasItsUnixMeaningAndNeverRepeatsWhenClocksGoBack(
            String cron, String zone, Instant now, String next) {
        box.clock.set(now);
        assertThat(create("'cron':'" + cron + "','tz':'" + zone + "'").string("next_run"))
                .isEqualTo(next);
    }

    @Test
    void aJobFiresOnceAtItsTimeSurvivesARestartAndSkipsWhatItMissed() {
        String id = create("'cron':'0 * * * *','title':'hourly'").string("id");
        restart();
        passTo("2026-01-02T03:59:59Z");
        passTo("2026-01-02T04:00:00Z");
        passTo("2026-01-02T04:00:30Z");
        passTo("2026-01-02T09:30:00Z");
        assertThat(inputsOf("desk"))
                .containsExactly("<cron job_id=\"" + id + "\" title=\"hourly\" id=\"1\">tick</cron>");
        call("desk", "cron.cron_update", "{'id':'%s','enabled':false}", id);
        passTo("2026-01-02T10:00:00Z");
        assertThat(inputsOf("desk")).hasSize(1);
        assertThatThrownBy(() -> call("other", "cron.cron_delete", "{'id':'%s'}", id))
                .hasMessageContaining("no cron job");
        call("desk", "cron.cron_delete", "{'id':'%s'}", id);
        assertThat(call("desk", "cron.cron_list", "{}")).hasToString("{\"jobs\":[]}");
    }

    @Test
    void aOneShotIsDisabledOnceFiredOrMissed() {
        create("'cron':'0 4 * * *','recurring':false");
        create("'cron':'10 3 * * *','recurring':false");
        box.clock.set(Instant.parse("2026-01-02T04:00:00Z"));
        awaitInputs("desk", 1);
        eventually(() ->
                assertThat(call("desk", "cron.cron_list", "{}").toString()).doesNotContain("\"enabled\":true"));
    }

    @Test
    void aBadScheduleIsRefusedWithItsCause() {
        Map.of(
                        "'cron':'* * * *'",
                        "five fields",
                        "'cron':'61 * * * *'",
                        "61",
                        "'cron':'0 0 30 2 *'",
                        "never",
                        "'cron':'* * * * *','tz':'Mars/Base'",
                        "IANA")
                .forEach((fields, reason) ->
                        assertThatThrownBy(() -> create(fields)).hasMessageContaining(reason));
    }

    @Test
    void theTickerOutlivesAFailureAndLogsIt() {
        create("'cron':'0 4 * * *'");
        bean(HostDatabase.class).update("alter table cron_jobs rename to hidden");
        eventually(() ->
                assertThat(root.directory().resolve("logs/host.log")).content().contains("no such table: cron_jobs"));

        bean(HostDatabase.class).update("alter table hidden rename to cron_jobs");
        box.clock.set(Instant.parse("2026-01-02T04:00:00Z"));

        awaitInputs("desk", 1);
    }

    @Test
    void aScheduledTaskOutlivesAnError() {
        AtomicInteger ticks = new AtomicInteger();
        Runnable failing = () -> {
            throw new StackOverflowError("tick " + ticks.incrementAndGet());
        };

        bean(TaskScheduler.class).scheduleWithFixedDelay(failing, Duration.ofMillis(10));

        eventually(() ->
                assertThat(root.directory().resolve("logs/host.log")).content().contains("tick 1", "tick 2"));
    }
}

package dev.roomyx.host.cron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronScheduleTest {
    /** 2026 begins on a Thursday, so the Sundays of January are the 4th, 11th, 18th and 25th. */
    private static final Instant START = Instant.parse("2026-01-03T23:59:00Z");

    private static List<String> firstRuns(String expression, String pattern, int count) {
        CronSchedule schedule = new CronSchedule(expression, "UTC");
        return Stream.iterate(schedule.nextAfter(START), schedule::nextAfter)
                .limit(count)
                .map(DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC)::format)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0 9 * * SUN-THU        | E     | Sun Mon Tue Wed Thu Sun
        0 9 * * sun-Thu        | E     | Sun Mon Tue Wed Thu Sun
        0 9 * * FRI-MON        | E     | Sun Mon Fri Sat Sun
        0 9 * * SAT-SUN        | E     | Sun Sat Sun
        0 9 * * 6-0            | E     | Sun Sat Sun
        0 9 * * 5-7            | E     | Sun Fri Sat Sun
        0 9 * * 7-2            | E     | Sun Mon Tue Sun
        0 9 * * 7-0            | E     | Sun Sun
        0 9 * * 0-7            | E     | Sun Mon Tue Wed Thu Fri Sat Sun
        0 9 * * MON-SUN        | E     | Sun Mon Tue Wed Thu Fri Sat Sun
        0 9 * * SUN-SAT/2      | E     | Sun Tue Thu Sat Sun
        0 9 * * FRI-TUE/2      | E     | Sun Tue Fri Sun
        0 9 * * */3            | E     | Sun Wed Sat Sun
        0 9 * * 1/2            | E     | Sun Mon Wed Fri Sun
        0 9 * * 0,tue-3,Friday | E     | Sun Tue Wed Fri Sun
        0 9 1 nov-FEB *        | MMM   | Feb Nov Dec Jan Feb
        0 9 1 JAN-DEC/5,jul *  | MMM   | Jun Jul Nov Jan
        0 9 1 */5 *            | MMM   | Jun Nov Jan
        0 9 30,31 * *          | M/d   | 1/30 1/31 3/30 3/31 4/30 5/30
        0 9 31-2 * *           | M/d   | 1/31 2/1 2/2 3/1 3/2 3/31
        0 9 */15 * *           | M/d   | 1/16 1/31 2/1 2/16 3/1
        0 9 13 * SUN-MON       | d     | 4 5 11 12 13 18
        0 9 */15 * MON         | d     | 5 12 16 19 26 31
        0 9 30 2 MON           | M/d   | 2/2 2/9
        0 22-1 * * *           | H     | 0 1 22 23 0
        05,50-59/5 09 * * *    | H:mm  | 9:05 9:50 9:55 9:05
        */90 * * * *           | H:mm  | 0:00 1:00
        5/20 * * * *           | H:mm  | 0:05 0:25 0:45 1:05
        ' 0\t9  * * *\n'       | H:mm  | 9:00
        """)
    void anExpressionRunsWhenCronWould(String expression, String pattern, String runs) {
        List<String> expected = List.of(runs.split(" "));
        assertThat(firstRuns(expression, pattern, expected.size())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0 9 * *               | it has 4
        0 0 9 * * *           | it has 6
        0 9 * * 8             | "8" is no weekday
        0 9 * * JAN           | "JAN" is no weekday
        0 9 0 * *             | "0" is no day
        0 24 * * *            | "24" is no hour
        99999999999 9 * * *   | "99999999999" is no minute
        0 9 * * MON-          | "MON-"
        0 9 * * MON,          | weekday
        */0 9 * * *           | step
        """)
    void aFaultIsNamed(String expression, String reason) {
        assertThatThrownBy(() -> new CronSchedule(expression, "UTC")).hasMessageContainingAll("five fields", reason);
    }
}

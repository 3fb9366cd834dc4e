package dev.roomyx.host.cron;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.roomyx.error.RoomyxException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** A five-field Unix cron expression in a time zone. */
final class CronSchedule {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private final String expression;
    private final ExecutionTime times;
    private final ZoneId zone;

    CronSchedule(String expression, String zone) {
        this.expression = expression;
        try {
            this.times = ExecutionTime.forCron(PARSER.parse(expression));
            this.zone = ZoneId.of(zone);
        } catch (IllegalArgumentException e) {
            throw new RoomyxException(
                    "\"" + expression + "\" is no cron expression of five fields (minute hour day month weekday): "
                            + e.getMessage(),
                    e);
        } catch (DateTimeException e) {
            throw new RoomyxException("\"" + zone + "\" is no IANA time zone, such as Europe/Lisbon.", e);
        }
    }

    /** Works on the wall clock, so a time that the clocks pass twice fires once, and one that they skip fires just after. */
    Instant nextAfter(Instant now) {
        ZonedDateTime wall = now.atZone(zone).withZoneSameLocal(ZoneOffset.UTC).withNano(0);
        while (true) {
            wall = times.nextExecution(wall)
                    .orElseThrow(() ->
                            new RoomyxException("The cron expression \"" + expression + "\" never matches a date."));
            Instant next = wall.toLocalDateTime().atZone(zone).toInstant();
            if (next.isAfter(now)) {
                return next;
            }
        }
    }
}

package dev.roomyx.host.cron;

import static java.util.stream.Collectors.joining;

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
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A five-field Unix cron expression in a time zone. */
final class CronSchedule {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private final String expression;
    private final ExecutionTime times;
    private final ZoneId zone;

    CronSchedule(String expression, String zone) {
        this.expression = expression;
        try {
            this.times = ExecutionTime.forCron(PARSER.parse(expand(expression)));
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

    /** The library reads ranges and names more narrowly than cron does, so it is given lists of numbers. */
    private static String expand(String expression) {
        String[] texts = expression.strip().split("\\s+", -1);
        if (texts.length != CronField.values().length) {
            throw new IllegalArgumentException("it has " + texts.length + ".");
        }
        Iterator<String> remaining = List.of(texts).iterator();
        return Stream.of(CronField.values())
                .map(field -> field.expand(remaining.next()))
                .collect(joining(" "));
    }

    /**
     * The first run after {@code now}. It goes by local time: when the clocks change, a time that comes twice fires
     * once, and one that is skipped fires just after the gap.
     *
     * @throws RoomyxException if the expression matches no date
     */
    Instant nextAfter(Instant now) {
        // Labelled as UTC, the local time has neither gaps nor repeats.
        ZonedDateTime localTime =
                now.atZone(zone).withZoneSameLocal(ZoneOffset.UTC).withNano(0);
        while (true) {
            localTime = times.nextExecution(localTime)
                    .orElseThrow(() ->
                            new RoomyxException("The cron expression \"" + expression + "\" never matches a date."));
            Instant next = localTime.toLocalDateTime().atZone(zone).toInstant();
            if (next.isAfter(now)) {
                return next;
            }
        }
    }
}

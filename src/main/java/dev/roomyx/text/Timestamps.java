package dev.roomyx.text;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Times as the shared files hold them: UTC, with exactly three fraction digits. */
public final class Timestamps {

    private Timestamps() {}

    /** Returns the clock's time, such as {@code 2026-01-02T03:04:05.678Z}. */
    public static String now(Clock clock) {
        return format(clock.instant());
    }

    /** Returns an instant in the form of {@link #now}. */
    public static String format(Instant instant) {
        // DateTimeFormatter is slow to load. toString leaves out trailing zeros, which an odd nanosecond prevents.
        String text = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano() | 1, ZoneOffset.UTC)
                .toString();
        return text.substring(0, "2026-01-02T03:04:05.678".length()) + "Z";
    }

    /** The time in a form that is safe in any file name. */
    public static String forFileName(Clock clock) {
        return now(clock).replace(':', '-').replace('.', '-');
    }

    /** Shortens a timestamp to {@code YYYY-MM-DD HH:MM}. */
    public static String toTheMinute(String timestamp) {
        return timestamp.substring(0, Math.min(16, timestamp.length())).replace('T', ' ');
    }

    /** The instant, or {@code null} for a missing or foreign timestamp. */
    public static @Nullable Instant parse(@Nullable String timestamp) {
        try {
            return timestamp == null ? null : Instant.parse(timestamp);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    /** An age in its largest unit, such as {@code 5s} or {@code 3h}. */
    public static String age(Instant since, Instant now) {
        long seconds = Math.max(0, now.getEpochSecond() - since.getEpochSecond());
        if (seconds < 60) {
            return seconds + "s";
        }
        if (seconds < 3600) {
            return seconds / 60 + "m";
        }
        if (seconds < 86_400) {
            return seconds / 3600 + "h";
        }
        return seconds / 86_400 + "d";
    }
}

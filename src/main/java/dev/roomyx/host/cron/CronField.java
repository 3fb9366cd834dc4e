package dev.roomyx.host.cron;

import static java.util.stream.Collectors.joining;

import dev.roomyx.text.Keyword;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the five fields of a cron expression, in their order. It reads what Vixie cron reads: lists of values and
 * ranges, with steps and with names in any letter case. A range may also wrap around, as in {@code FRI-MON}.
 */
enum CronField implements Keyword {
    MINUTE(0, 59),
    HOUR(0, 23),
    DAY(1, 31),
    MONTH(1, 12),
    /** Both 0 and 7 are Sunday. */
    WEEKDAY(0, 7);

    private static final Pattern ITEM =
            Pattern.compile("(?:\\*|(?<from>\\w+)(?:-(?<to>\\w+))?)(?:/(?<step>\\d{1,9}))?");

    private final int min;
    private final int max;

    CronField(int min, int max) {
        this.min = min;
        this.max = max;
    }

    /**
     * Rewrites the field as a plain list of numbers. A lone {@code *} stays, since beside the other field of days it
     * does not mean the same as a list of all.
     *
     * @throws IllegalArgumentException if the text is no such field
     */
    String expand(String text) {
        if (text.equals("*")) {
            return text;
        }
        Set<Integer> values = new TreeSet<>();
        for (String item : text.split(",", -1)) {
            values.addAll(valuesOf(item));
        }
        return values.stream().map(String::valueOf).collect(joining(","));
    }

    private List<Integer> valuesOf(String item) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw new IllegalArgumentException("\"" + item + "\" is no " + word() + ", range or step.");
        }
        boolean hasStep = parts.group("step") != null;
        int step = hasStep ? Integer.parseInt(parts.group("step")) : 1;
        if (step == 0) {
            throw new IllegalArgumentException("the step of \"" + item + "\" must be at least 1.");
        }
        int from = min;
        int to = max;
        if (parts.group("from") != null) {
            from = numberOf(parts.group("from"));
            if (parts.group("to") != null) {
                to = numberOf(parts.group("to"));
            } else if (!hasStep) {
                to = from;
            }
        }
        int cycle = this == WEEKDAY ? 7 : max - min + 1;
        int last = to < from ? to + cycle : to;
        List<Integer> values = new ArrayList<>();
        for (int value = from; value <= last; value += step) {
            values.add(min + (value - min) % cycle);
        }
        return values;
    }

    private int numberOf(String text) {
        for (int value = min; value <= max; value++) {
            if (text.matches("0*" + value) || isNamed(value, text.toUpperCase(Locale.ROOT))) {
                return value;
            }
        }
        throw new IllegalArgumentException("\"" + text + "\" is no " + word() + " from " + min + " to " + max + ".");
    }

    /** A name has at least its first three letters. */
    private boolean isNamed(int value, String text) {
        String name = switch (this) {
            case MONTH -> Month.of(value).name();
            case WEEKDAY -> DayOfWeek.SUNDAY.plus(value).name();
            default -> "";
        };
        return text.length() >= 3 && name.startsWith(text);
    }
}

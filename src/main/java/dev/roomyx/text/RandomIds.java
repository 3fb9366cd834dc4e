package dev.roomyx.text;

import static java.util.stream.Collectors.joining;

import java.util.concurrent.ThreadLocalRandom;

/** Names that people can read and type, and that are unlikely to repeat. They are no secrets. */
public final class RandomIds {
    private RandomIds() {}

    /** The prefix, followed by random digits and lower-case letters. */
    public static String random(String prefix, int length) {
        return prefix
                + ThreadLocalRandom.current()
                        .ints(length, 0, 36)
                        .mapToObj(digit -> Integer.toString(digit, 36))
                        .collect(joining());
    }
}

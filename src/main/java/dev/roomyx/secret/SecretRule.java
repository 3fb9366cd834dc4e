package dev.roomyx.secret;

import java.util.List;

/** Reads one kind of secret, at the places where one of its keywords stands. */
interface SecretRule {
    /** Returns the words that start this rule, in any case. Each has two or more ASCII characters. */
    List<String> keywords();

    /**
     * Adds what it finds at a keyword.
     *
     * @return the index before which this rule is not asked again. To keep time linear, a rule that read far either
     *     returns where it stopped, or cannot have read past more than a few of its keywords.
     */
    int read(String text, int at, String keyword, SecretMatches matches);
}

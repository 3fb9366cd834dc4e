package dev.roomyx.secret;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a text once, and hands each keyword in it to its rule. */
final class KeywordIndex {
    private record Entry(String keyword, int rule, @Nullable Entry next) {}

    private final List<SecretRule> rules;
    private final @Nullable Entry[] byFirstTwo = new Entry[1 << 14];

    KeywordIndex(List<SecretRule> rules) {
        this.rules = rules;
        for (int rule = rules.size() - 1; rule >= 0; rule--) {
            for (String keyword : rules.get(rule).keywords()) {
                int slot = slot(keyword, 0);
                byFirstTwo[slot] = new Entry(keyword, rule, byFirstTwo[slot]);
            }
        }
    }

    SecretMatches scan(String text) {
        SecretMatches matches = new SecretMatches(text);
        int[] resumeAt = new int[rules.size()];
        for (int at = 0; at < text.length() - 1; at++) {
            for (Entry entry = byFirstTwo[slot(text, at)]; entry != null; entry = entry.next()) {
                String keyword = entry.keyword();
                if (at >= resumeAt[entry.rule()] && text.regionMatches(true, at, keyword, 0, keyword.length())) {
                    resumeAt[entry.rule()] = rules.get(entry.rule()).read(text, at, keyword, matches);
                }
            }
        }
        return matches;
    }

    /** Hashes two characters, so that both cases of a letter share a slot. */
    private static int slot(String text, int at) {
        return ((text.charAt(at) & 0x5f) << 7) | (text.charAt(at + 1) & 0x5f);
    }
}

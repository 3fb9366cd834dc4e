package dev.roomyx.secret;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects what the rules find in one text, and joins what overlaps. */
final class SecretMatches {
    private final String text;
    private final List<FoundSecret> secrets = new ArrayList<>();
    private final List<FoundSecret> parts = new ArrayList<>();

    SecretMatches(String text) {
        this.text = text;
    }

    /** Adds a secret, unless it ends at a marker: it only seems to end there because the text was masked before. */
    void add(FoundSecret secret) {
        if (!text.startsWith(SecretScanner.MARKER, secret.end())) {
            add(secret, List.of(secret));
        }
    }

    /** Adds a secret of which only the given lines are masked, and not the layout between them. */
    void add(FoundSecret secret, List<FoundSecret> lines) {
        secrets.add(secret);
        parts.addAll(lines);
    }

    List<FoundSecret> secrets() {
        return joinOverlaps(secrets);
    }

    /** Returns what to mask. No part holds a line break. */
    List<FoundSecret> parts() {
        return joinOverlaps(parts);
    }

    private static List<FoundSecret> joinOverlaps(List<FoundSecret> found) {
        if (found.size() < 2) {
            return List.copyOf(found);
        }
        found.sort(Comparator.comparingInt(FoundSecret::start));
        List<FoundSecret> joined = new ArrayList<>();
        FoundSecret current = found.get(0);
        for (FoundSecret next : found) {
            if (next.start() >= current.end()) {
                joined.add(current);
                current = next;
            } else {
                FoundSecret named = rank(next) > rank(current) ? next : current;
                int end = Math.max(current.end(), next.end());
                current = new FoundSecret(named.kind(), current.start(), end, named.isCertain());
            }
        }
        joined.add(current);
        return List.copyOf(joined);
    }

    /** Of two matches, the one that knows more names the secret. */
    private static int rank(FoundSecret secret) {
        if (secret.isCertain()) {
            return 2;
        }
        return SecretRules.GENERIC_KINDS.contains(secret.kind()) ? 0 : 1;
    }
}

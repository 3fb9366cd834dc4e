package dev.roomyx.verdict;

import dev.roomyx.log.Roster;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The latest score, or the latest vote, that each author gave one candidate. */
final class Ballots<T> {
    private record Ballot<T>(T value, long seen) {}

    private final Map<String, Ballot<T>> inOrderOfCasting = new LinkedHashMap<>();

    /** Replaces the author's earlier ballot. {@code seen} is the highest seq that they had been shown. */
    void cast(String from, T value, long seen) {
        inOrderOfCasting.remove(from);
        inOrderOfCasting.put(from, new Ballot<>(value, seen));
    }

    /** The ballots of participants who had seen {@code seq}, by id, in roster order. */
    Map<String, T> counted(Roster roster, long seq) {
        Map<String, T> byId = new HashMap<>();
        inOrderOfCasting.forEach((from, ballot) -> {
            if (ballot.seen() >= seq) {
                byId.put(roster.idOf(from), ballot.value());
            }
        });
        Map<String, T> ordered = new LinkedHashMap<>();
        for (String id : roster.ids()) {
            T value = byId.get(id);
            if (value != null) {
                ordered.put(id, value);
            }
        }
        return ordered;
    }
}

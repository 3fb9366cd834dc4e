package dev.roomyx.web.catalog;

import dev.roomyx.log.Turn;
import dev.roomyx.verdict.VerdictCalculator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects the scores that each candidate got in each round. A candidate and its revisions count as one. */
final class ScoreHistory {
    /** For the first pitch of each candidate: each round's latest score, by seat. */
    private final Map<Long, SortedMap<Long, Map<String, Double>>> scores = new HashMap<>();

    /** Takes a score. A room that is held by hand marks no rounds, so there a seat's second score begins the second. */
    void add(long firstPitch, String seat, double score, @Nullable Turn turn) {
        SortedMap<Long, Map<String, Double>> rounds = scores.computeIfAbsent(firstPitch, pitch -> new TreeMap<>());
        long round = turn != null ? turn.round() : roundByHand(rounds, seat);
        rounds.computeIfAbsent(round, missing -> new HashMap<>()).put(seat, score);
    }

    private static long roundByHand(SortedMap<Long, Map<String, Double>> rounds, String seat) {
        if (rounds.isEmpty()) {
            return 1;
        }
        long last = rounds.lastKey();
        return rounds.getOrDefault(last, Map.of()).containsKey(seat) ? last + 1 : last;
    }

    /** The candidate's median score in each round in which it was scored. */
    SortedMap<Long, Double> medians(long firstPitch) {
        SortedMap<Long, Double> medians = new TreeMap<>();
        scores.getOrDefault(firstPitch, new TreeMap<>())
                .forEach((round, bySeat) -> medians.put(round, VerdictCalculator.median(bySeat.values())));
        return medians;
    }

    /** Forgets all scores, as when they have become void. */
    void clear() {
        scores.clear();
    }
}

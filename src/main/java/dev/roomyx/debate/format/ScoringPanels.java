package dev.roomyx.debate.format;

import dev.roomyx.log.Roster;
import dev.roomyx.verdict.Candidate;
import dev.roomyx.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses who examines and scores each candidate. In a small room that is everyone but its author. In a large one it is a
 * few seats, so that the cost of a round grows with the number of seats and not with its square.
 */
final class ScoringPanels {
    static final int SIZE = 5;

    private final List<String> seats;
    private final Map<Long, List<String>> panels = new HashMap<>();

    /** Candidates get their panels in the order of the log, so a later one never changes an earlier one's. */
    ScoringPanels(Roster roster, Verdict verdict) {
        this.seats = roster.ids();
        Map<String, Integer> load = new HashMap<>();
        for (Candidate candidate : verdict.candidates()) {
            List<String> panel = othersInTurn(candidate).stream()
                    .sorted(Comparator.comparing(seat -> load.getOrDefault(seat, 0)))
                    .limit(SIZE)
                    .toList();
            panel.forEach(seat -> load.merge(seat, 1, Integer::sum));
            panels.put(candidate.seq(), panel);
        }
    }

    /** Returns whether a room of this many seats is so large that a panel leaves out more than the author. */
    static boolean areUsedBy(int seats) {
        return seats > SIZE + 1;
    }

    /** The seats that had the least to do when the candidate was pitched. */
    List<String> of(Candidate candidate) {
        return panels.getOrDefault(candidate.seq(), List.of());
    }

    /** The panel, followed by the seats that stand in for its absent members. */
    List<String> withSubstitutes(Candidate candidate) {
        Set<String> inOrder = new LinkedHashSet<>(of(candidate));
        inOrder.addAll(othersInTurn(candidate));
        return List.copyOf(inOrder);
    }

    /** Everyone but the author, starting with the seat after the author's. */
    private List<String> othersInTurn(Candidate candidate) {
        List<String> others = new ArrayList<>(seats);
        Collections.rotate(others, -(seats.indexOf(candidate.from()) + 1));
        others.remove(candidate.from());
        return others;
    }
}

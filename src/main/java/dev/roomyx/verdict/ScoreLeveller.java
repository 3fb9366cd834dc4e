package dev.roomyx.verdict;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Computes the candidates' scores with each scorer's own level taken out, so that a harsh scorer does not favour the
 * candidates that escape them.
 *
 * <p>It takes each mark to be the candidate's worth plus the scorer's level, and fits both. The fit sees only the differences
 * among one scorer's marks, which are exact, so adding a constant to all of them changes no order and no tie. The results are
 * then placed at the level of the median scorer.
 *
 * <p>A score can thus fall below 0. If one would pass the top of the scale, all that are linked with it are lowered alike.
 */
final class ScoreLeveller {
    private static final int MAX_MEAN_PASSES = 1_000;
    private static final int MEDIAN_PASSES = 10;
    private static final double SETTLED = 1e-9;

    /** A mark, less the first mark of the same scorer. */
    private record Mark(long candidate, String scorer, double difference) {}

    private final Map<Long, List<Mark>> byCandidate = new LinkedHashMap<>();
    private final Map<String, List<Mark>> byScorer = new LinkedHashMap<>();
    private final Map<String, BigDecimal> firstMarks = new HashMap<>();
    private final Map<Long, Double> worths = new HashMap<>();
    private final Map<String, Double> levels = new HashMap<>();
    private final Map<Long, Double> scores = new HashMap<>();
    private final Map<Long, Long> groups = new HashMap<>();
    private final double top;
    private final int decimals;

    /**
     * Computes the scores.
     *
     * @param marks each scorer's mark, by the seq of the candidate, in the order of the log
     * @param top the top of the scale, which may be infinite
     */
    ScoreLeveller(Map<Long, Map<String, Double>> marks, double top) {
        this.top = top;
        // One decimal on a scale of 100, and as fine a step on a smaller one.
        this.decimals = Math.max(1, 3 - (int) Math.min(2, Math.floor(Math.log10(top))));
        marks.forEach(
                (candidate, byId) -> byId.forEach((scorer, mark) -> add(candidate, scorer, BigDecimal.valueOf(mark))));
        fit();
        for (long candidate : byCandidate.keySet()) {
            if (!groups.containsKey(candidate)) {
                placeGroupOf(candidate);
            }
        }
    }

    private void add(long candidate, String scorer, BigDecimal value) {
        BigDecimal first = firstMarks.computeIfAbsent(scorer, key -> value);
        Mark mark = new Mark(candidate, scorer, value.subtract(first).doubleValue());
        byCandidate.computeIfAbsent(candidate, key -> new ArrayList<>()).add(mark);
        byScorer.computeIfAbsent(scorer, key -> new ArrayList<>()).add(mark);
    }

    /** Least squares finds the levels from any start. The medians then keep one stray mark from moving a candidate. */
    private void fit() {
        ToDoubleFunction<List<Double>> mean = values ->
                values.stream().mapToDouble(Double::doubleValue).average().orElse(0);
        double change = Double.MAX_VALUE;
        for (int pass = 0; pass < MAX_MEAN_PASSES && change > SETTLED; pass++) {
            change = refine(mean);
        }
        change = Double.MAX_VALUE;
        for (int pass = 0; pass < MEDIAN_PASSES && change > SETTLED; pass++) {
            change = refine(VerdictCalculator::median);
        }
    }

    /** Estimates the levels from the worths, and the worths from those levels. Returns by how much a worth has moved at most. */
    private double refine(ToDoubleFunction<List<Double>> centre) {
        byScorer.forEach((scorer, marks) -> levels.put(
                scorer,
                centre.applyAsDouble(marks.stream()
                        .map(mark -> mark.difference() - worthOf(mark.candidate()))
                        .toList())));
        double change = 0;
        for (Map.Entry<Long, List<Mark>> candidate : byCandidate.entrySet()) {
            double worth = centre.applyAsDouble(candidate.getValue().stream()
                    .map(mark -> mark.difference() - levelOf(mark.scorer()))
                    .toList());
            change = Math.max(change, Math.abs(worth - worthOf(candidate.getKey())));
            worths.put(candidate.getKey(), worth);
        }
        return change;
    }

    private double worthOf(long candidate) {
        return worths.getOrDefault(candidate, 0.0);
    }

    private double levelOf(String scorer) {
        return levels.getOrDefault(scorer, 0.0);
    }

    /** Gives scores to all the candidates that a chain of shared scorers links with this one. */
    private void placeGroupOf(long first) {
        List<Long> members = new ArrayList<>(List.of(first));
        Set<String> scorers = new HashSet<>();
        groups.put(first, first);
        for (int next = 0; next < members.size(); next++) {
            requireNonNull(byCandidate.get(members.get(next))).stream()
                    .filter(mark -> scorers.add(mark.scorer()))
                    .flatMap(mark -> requireNonNull(byScorer.get(mark.scorer())).stream())
                    .map(Mark::candidate)
                    .filter(candidate -> groups.putIfAbsent(candidate, first) == null)
                    .forEach(members::add);
        }
        double medianLevel = VerdictCalculator.median(scorers.stream()
                .map(scorer -> requireNonNull(firstMarks.get(scorer)).doubleValue() + levelOf(scorer))
                .toList());
        double lead = members.stream().mapToDouble(this::worthOf).max().orElseThrow() - worthOf(first);
        BigDecimal base = rounded(medianLevel + worthOf(first));
        if (base.add(rounded(lead)).doubleValue() > top) {
            base = BigDecimal.valueOf(top).subtract(rounded(lead));
        }
        for (long member : members) {
            scores.put(
                    member, base.add(rounded(worthOf(member) - worthOf(first))).doubleValue());
        }
    }

    /** The first rounding removes the fit's noise, which could otherwise part two equal scores at the edge of a step. */
    private BigDecimal rounded(double value) {
        return BigDecimal.valueOf(value)
                .setScale(decimals + 4, RoundingMode.HALF_EVEN)
                .setScale(decimals, RoundingMode.HALF_EVEN);
    }

    /** Returns a candidate's score, or {@code null} if it has no mark. */
    @Nullable
    Double scoreOf(long candidate) {
        return scores.get(candidate);
    }

    /** Returns whether a chain of shared scorers links two candidates. If not, their scores tell only of their scorers' levels. */
    boolean canCompare(long one, long other) {
        return Objects.equals(groups.get(one), groups.get(other));
    }
}

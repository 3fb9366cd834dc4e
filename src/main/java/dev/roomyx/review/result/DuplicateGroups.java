package dev.roomyx.review.result;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sorts findings into groups of duplicates. If A duplicates B and B duplicates C, all three are one group. */
final class DuplicateGroups {

    private final Map<Long, Long> earlierDuplicates = new HashMap<>();

    void join(long one, long other) {
        long first = earliestOf(one);
        long second = earliestOf(other);
        if (first != second) {
            earlierDuplicates.put(Math.max(first, second), Math.min(first, second));
        }
    }

    /** The lowest seq in the group of a finding. */
    private long earliestOf(long seq) {
        long earliest = seq;
        while (earlierDuplicates.containsKey(earliest)) {
            earliest = earlierDuplicates.get(earliest);
        }
        return earliest;
    }

    /** Returns whether two findings are in one group. */
    boolean areTogether(long one, long other) {
        return earliestOf(one) == earliestOf(other);
    }

    /** Returns the reports of each group, in the order in which they are given. */
    Collection<List<ReportedFinding>> sort(Collection<ReportedFinding> reports) {
        return reports.stream()
                .collect(groupingBy(report -> earliestOf(report.seq()), LinkedHashMap::new, Collectors.toList()))
                .values();
    }
}

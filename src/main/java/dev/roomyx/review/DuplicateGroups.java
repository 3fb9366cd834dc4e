package dev.roomyx.review;

import java.util.HashMap;
import java.util.Map;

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
    long earliestOf(long seq) {
        long earliest = seq;
        while (earlierDuplicates.containsKey(earliest)) {
            earliest = earlierDuplicates.get(earliest);
        }
        return earliest;
    }
}

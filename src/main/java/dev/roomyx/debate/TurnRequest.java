package dev.roomyx.debate;

import java.util.List;

/**
 * One seat's part in a phase.
 *
 * @param phase the format's word for the phase, such as {@code score}
 * @param subjects the seqs that the seat is asked about: candidates, or in the answer phase what was put to it
 */
public record TurnRequest(String seat, long round, String phase, List<Long> subjects) {}

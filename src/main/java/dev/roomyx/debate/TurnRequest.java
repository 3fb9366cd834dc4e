package dev.roomyx.debate;

import java.util.List;

/**
 * One seat's part in a phase.
 *
 * @param subjects the seqs that it is asked about: candidates, or in the answer phase what was put to it
 */
record TurnRequest(String seat, long round, Phase phase, List<Long> subjects) {}

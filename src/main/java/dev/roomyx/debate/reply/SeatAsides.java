package dev.roomyx.debate.reply;

import java.util.List;

/**
 * What a seat may send beside the messages that it is asked for: a question to the owner, and a withdrawal.
 *
 * @param allowed whether the turn takes either
 * @param ownPitches the seqs of the pitches that it can take back
 * @param invitesQuestion whether the prompt and a grammar offer the question. One that comes uninvited is kept.
 */
record SeatAsides(boolean allowed, List<Long> ownPitches, boolean invitesQuestion) {
    static final SeatAsides NONE = new SeatAsides(false, List.of(), false);
}

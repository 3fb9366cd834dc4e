package dev.roomyx.log;

import dev.roomyx.text.Keyword;

/**
 * What a message does, where its {@link Kind} cannot say so. The npm package refuses a log with a kind that it does not
 * know, so this is stored in a key of its own.
 */
public enum Act implements Keyword {
    /** A pitch by the owner that is one of the only candidates. */
    OPTION,
    /** A pitch that answers the question in full, written without sight of the others. */
    DRAFT,
    /** A pitch that is written from the drafts and their checks. It is about the candidate that it started from. */
    MERGE,
    /** Its author takes back the pitch that it replies to. */
    WITHDRAW,
    /** An answer that admits the fault which the challenge has found. */
    CONCEDE,
    /** The whole text of the candidate that a brief is about, with its conceded faults put right. */
    AMEND,
    /** A point of the brief: why the candidate is the answer. */
    REASON,
    /** A point of the brief: what could go wrong. */
    RISK,
    /** A point of the brief: what to do next. */
    NEXT_STEP,
    /** A point of a merge: a fault that was put right. */
    CORRECTION,
    /** A point of a merge: the draft that it replies to takes another course. */
    ALTERNATIVE,
    /** Records what a seat has looked up in the repository during its turn. */
    LOOKUP,
    /** Records that a seat cannot see the images of the context. */
    UNSEEN,
    /** A seat's word that the change now mends the earlier finding that it replies to. */
    FIXED,
    /** The owner takes back the dismissal of the finding that it replies to. */
    RESTORE,
    /** Records that a finding was dropped, because its quote is not in the file. */
    DROPPED;

    /** Whether this is a part of a brief, which rests on the message that it replies to. */
    public boolean isPoint() {
        return this == REASON
                || this == RISK
                || this == NEXT_STEP
                || this == CORRECTION
                || this == ALTERNATIVE
                || this == AMEND;
    }

    /** Whether this is a draft or a merge, which every seat checks blind, its author too. */
    public boolean isFullAnswer() {
        return this == DRAFT || this == MERGE;
    }
}

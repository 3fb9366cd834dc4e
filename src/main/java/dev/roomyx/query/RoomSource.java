package dev.roomyx.query;

import dev.roomyx.verdict.Verdict;

/** A room as a viewer reads it, from its file or from its server. */
public interface RoomSource extends AutoCloseable {
    RoomStatus status();

    /** The messages after {@code sinceSeq}: 200 unless {@code bounds} says otherwise, and about 1 MiB at most. */
    MessagePage transcript(long sinceSeq, PageLimits bounds);

    /** Returns as soon as there is what {@code wait} asks for, or when its time is up. */
    WaitResult await(WaitRequest wait);

    Verdict verdict();

    @Override
    void close();
}

package dev.roomyx.query;

import dev.roomyx.verdict.Verdict;

/** A room as a viewer reads it, from its file or from its server. */
public interface RoomSource extends AutoCloseable {
    RoomStatus status();

    /** The messages after {@code sinceSeq}: 200 unless {@code limits} says otherwise, and about 1 MiB at most. */
    MessagePage transcript(long sinceSeq, PageLimits limits);

    /** Returns as soon as there is what {@code request} asks for, or when its time is up. */
    WaitResult await(WaitRequest request);

    Verdict verdict();

    @Override
    void close();
}

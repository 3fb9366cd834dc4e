package dev.roomyx.query;

import dev.roomyx.verdict.Verdict;

/** A room as a viewer reads it, from its file or from its server. */
public interface RoomSource extends AutoCloseable {
    /** Returns the goal, the roster and the counts at this moment. */
    RoomStatus status();

    /** The messages after {@code sinceSeq}: 200 unless {@code limits} says otherwise, and about 1 MiB at most. */
    MessagePage transcript(long sinceSeq, PageLimits limits);

    /** Returns as soon as there is what the request asks for, or when its time is up, which is no error. */
    WaitResult await(WaitRequest request);

    /** Returns the verdict on the log at this moment. */
    Verdict verdict();

    @Override
    void close();
}

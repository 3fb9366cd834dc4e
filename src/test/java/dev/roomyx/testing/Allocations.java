package dev.roomyx.testing;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the memory that a piece of work allocates. Unlike time, that does not depend on the machine or its load. */
public final class Allocations {
    private Allocations() {}

    /** Returns how many bytes the work has allocated on this thread. */
    public static long of(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}

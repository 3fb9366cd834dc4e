package dev.roomyx.host.supervision;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** The cap on live runtimes. Those who wait are served in order, and an idle runtime gives way to them. */
final class RuntimeLimiter {
    private final int limit;
    private final Set<AgentWorker> holders = new LinkedHashSet<>();
    private final Set<AgentWorker> leaving = new HashSet<>();
    private final Set<AgentWorker> waiting = new LinkedHashSet<>();

    RuntimeLimiter(int limit) {
        this.limit = limit;
    }

    /** If there is no place, the courier is woken when there may be one. */
    synchronized boolean tryAcquire(AgentWorker worker) {
        boolean newcomer = waiting.add(worker);
        if (holders.size() < limit && waiting.iterator().next().equals(worker)) {
            waiting.remove(worker);
            holders.add(worker);
            waiting.stream().limit(1).forEach(AgentWorker::wake);
            return true;
        }
        if (newcomer) {
            holders.forEach(AgentWorker::wake);
        }
        return false;
    }

    /** Whether an idle holder should stop, for someone who waits and whom no other makes way for. */
    synchronized boolean tryClaimEviction(AgentWorker worker) {
        return holders.contains(worker)
                && waiting.size() > limit - holders.size() + leaving.size()
                && leaving.add(worker);
    }

    synchronized void release(AgentWorker worker) {
        leaving.remove(worker);
        boolean held = holders.remove(worker);
        if (waiting.remove(worker) || held) {
            waiting.stream().limit(1).forEach(AgentWorker::wake);
        }
    }
}
